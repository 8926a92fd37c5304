// Running a tournament: its buttons, and its tables, register and standings.
import { get, list, post } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { gameName } from "../lib/presets.js";
import { count, ending, isOver } from "../lib/words.js";
import { Action, Ask, Choice, Countdown, Loaded } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";
import { AddressWarning } from "./address.js";
import { Estimate } from "./estimate.js";
import { Heading, REFRESH_MS, Status } from "./parts.js";
import { Register } from "./register.js";
import { Tables } from "./round.js";
import { Standings } from "./standings.js";

function Buttons({ tournament: { id, status }, reload }) {
  const press = (name) => () => post(`tournaments/${id}/${name}/`).then(reload);
  // Start and Pause are separate buttons, so that a double click on Start cannot pause.
  const button = (name, label, look, when) =>
    html`<${Action} class=${look} disabled=${status !== when} onClick=${press(name)}>${label}<//>`;
  return html`<div class="row">
    ${status === "draft" ? button("start", "Start", "primary", "draft") : button("resume", "Resume", "primary", "paused")}
    ${
      status === "draft"
        ? html`<a class="button" href="#/plan/${id}">Change the plan</a>`
        : html`${button("pause", "Pause", "gold", "running")}
          <${Ask} label="Finish early" submit="Finish" onSubmit=${press("finish")}>
            <p>Games being played carry on to their end. No more rounds start, and the standings are
              then final.</p>
            ${status === "paused" && html`<p>Press Resume afterwards, so that those games can end.</p>`}
          <//>`
    }
    <${Ask} label="Call it off" look="ghost" tone="danger" onSubmit=${press("cancel")}>
      <p>The tournament ends for good, and games being played will not count.</p>
    <//>
  </div>`;
}

function Progress({ tournament, format }) {
  const { status, current_round, rounds, next_round_at, notice, entrant_counts } = tournament;
  return html`<div class="row">
      <${Status} of=${tournament} />
      ${current_round > 0 && html`<h2>Round ${current_round} of ${rounds}</h2>`}
      ${next_round_at && html`<p>Round ${current_round + 1} starts in <b><${Countdown} to=${next_round_at} /></b></p>`}
    </div>
    ${notice && html`<p class="note" role="status">${notice}</p>`}
    ${status === "draft" && format && html`<${Estimate} settings=${tournament} format=${format} entrants=${entrant_counts.active} />`}`;
}

const VIEWS = { Tables, Register, Standings };

function Day({ tournament, reload }) {
  const { name, rules, board_key, can_run, entrant_counts } = tournament;
  const [chosen, choose] = useState({});
  // The board shows its own address, which must be one that pupils can sign in at.
  const school = useLoad(() => get("school/"), []).data;
  const origin = school?.origin ?? location.origin;
  // Only a label and the estimate need this, so the tournament can be run even if it fails to load.
  const formats = useLoad(() => list("formats/"), []).data;
  const format = formats?.find((each) => each.format === tournament.format);
  const views = Object.keys(VIEWS).filter((each) => each !== "Tables" || tournament.current_round);
  const stage = isOver(tournament) ? "Standings" : views[0];
  // A chosen tab is forgotten when the tournament starts or ends, and the default tab is shown.
  const view = chosen.stage === stage ? chosen.view : stage;
  const about = [
    gameName(rules),
    ending(rules),
    format?.name,
    count(entrant_counts.total, "pupil"),
  ];
  return html`<${Heading} title=${name} about=${about.filter(Boolean).join(" · ")}>
      <a class="button" href="${origin}/#board=${board_key}" target="_blank" rel="noopener">Open the board</a>
    <//>
    ${school?.chosen_origin && school.origin_warning && html`<p>The board opens at <b class="address">${origin}</b></p><${AddressWarning} school=${school} />`}
    <section class="card stack">
      <${Progress} tournament=${tournament} format=${format} />
      ${can_run && !isOver(tournament) && html`<${Buttons} tournament=${tournament} reload=${reload} />`}
    </section>
    <section class="card stack">
      <div class="tabs"><${Choice} label="Show" options=${views.map((each) => [each, each])}
        value=${view} onChange=${(view) => choose({ stage, view })} /></div>
      <${VIEWS[view]} tournament=${tournament} reload=${reload} />
    </section>`;
}

export function Tournament({ id }) {
  const loaded = useLoad(() => get(`tournaments/${id}/`), [id], REFRESH_MS);
  return html`<${Loaded} from=${loaded}>
    ${(tournament) => html`<${Day} tournament=${tournament} reload=${loaded.reload} />`}
  <//>`;
}
