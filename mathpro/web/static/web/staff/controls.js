// The buttons that a tournament and a competition share. `path` is the API's for either.
import { get, patch, post, remove } from "../lib/api.js";
import { go, useLoad } from "../lib/hooks.js";
import { isOver, isUnderWay } from "../lib/words.js";
import { Action, Ask } from "../ui/widgets.js";
import { html } from "../vendor/preact.js";
import { AddressWarning } from "./address.js";
import { Heading } from "./parts.js";

export function BoardHeading({ of: { name, board_key }, about, children }) {
  // The board shows its own address, which must be one that pupils can sign in at.
  const school = useLoad(() => get("school/"), []).data;
  const origin = school?.origin ?? location.origin;
  return html`<${Heading} title=${name} about=${about.filter(Boolean).join(" · ")}>
      ${children}
      <a class="button" href="${origin}/#board=${board_key}" target="_blank" rel="noopener">Open the board</a>
    <//>
    ${school?.chosen_origin && school.origin_warning && html`<p>The board opens at <b class="address">${origin}</b></p><${AddressWarning} school=${school} />`}`;
}

/** `tournaments` are those that the buttons act on. `children` are the screen's own buttons. */
export function Controls({ path, of, tournaments, formats, reload, children }) {
  const press = (name) => () => post(`${path}${name}/`).then(reload);
  const has = (wanted) => tournaments.some(({ status }) => status === wanted);
  const live = tournaments.filter(isUnderWay);
  const isLive = (trait) =>
    live.some((each) => formats?.find(({ format }) => format === each.format)?.[trait]);
  const canStart = tournaments.some(
    ({ status, starts_at }) => status === "draft" && !(of.divisions && starts_at),
  );
  const isPlan = tournaments.every(({ status }) => status === "draft");
  // Start and Pause are separate buttons, so that a double click on Start cannot pause.
  const button = (name, label, look, isOn) =>
    html`<${Action} key=${name} class=${look} disabled=${!isOn} onClick=${press(name)}>${label}<//>`;
  const archive = () => patch(path, { archived: !of.archived }).then(reload);

  return html`<div class="row">
    ${canStart && button("start", "Start", "primary", true)}
    ${
      live.length > 0 &&
      html`${button("resume", "Resume", "primary", has("paused"))}
        ${button("pause", "Pause", "gold", has("running"))}
        <${Ask} label="Finish early" submit="Finish" onSubmit=${press("finish")}>
          <p>${isLive("is_self_paced") ? "Games being played are stopped, and count as they stand. Nobody can start another." : "Games being played carry on to their end. No more rounds start."}
            ${" "}The standings are then final.${has("draft") && " Later dates still start."}</p>
          ${isLive("replays_draws") && live.some((each) => each.current_round < each.rounds) && html`<p class="note">There will be no single champion: all who have played and are still in share first place.</p>`}
          ${has("paused") && html`<p>Press Resume afterwards, so that those games can end.</p>`}
        <//>`
    }
    ${children}
    ${of.status !== "cancelled" && !of.archived && !of.competition && html`<a class="button" href="#/final/${of.id}">Plan a final</a>`}
    ${isOver(of) && !of.competition && html`<${Action} onClick=${archive}>${of.archived ? "Take out of the archive" : "Archive"}<//>`}
    ${
      isPlan
        ? html`<${Ask} label="Delete" look="ghost" tone="danger" title="Delete ${of.name}?"
            onSubmit=${() => remove(path).then(() => go(...(of.competition ? ["competition", of.competition] : [])))}>
            <p>It has not started, so only the plan is lost.</p>
          <//>`
        : !isOver(of) &&
          html`<${Ask} label="Call it off" look="ghost" tone="danger" onSubmit=${press("cancel")}>
            <p>It ends for good, and games being played will not count.
              ${of.divisions && " Tournaments that have finished still count."}</p>
          <//>`
    }
  </div>`;
}
