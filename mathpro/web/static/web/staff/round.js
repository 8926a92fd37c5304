// A round's tables, with the slowest first.
import { get } from "../lib/api.js";
import { useLoad, useSecondsUntil } from "../lib/hooks.js";
import { clock, count } from "../lib/words.js";
import { Grid, Loaded } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";
import { REFRESH_MS, Select } from "./parts.js";

function Playing({ table: { number, game, names, waiting_for }, tournament }) {
  const left = useSecondsUntil(waiting_for?.deadline);
  const isSlow = left !== null && left < tournament.turn_seconds / 2;
  return html`<article class="stack tight ${isSlow ? "slow" : ""}">
    <div class="row spread">
      <a href="#/game/${game}">Table ${number}</a>
      ${left !== null && html`<span class="tag ${isSlow ? "bad" : ""}">${isSlow && "Slow · "}${clock(left)} left</span>`}
    </div>
    ${waiting_for && html`<p>Waiting for <b>${waiting_for.name}</b>, on turn ${waiting_for.turn} of ${tournament.rules.turns}</p>`}
    <small>${names.join(", ")}</small>
  </article>`;
}

const DONE_COLUMNS = {
  Table: ({ game, number }) => html`<a href="#/record/${game}">Table ${number}</a>`,
  Players: (table) =>
    html`${table.names.join(", ")} ${table.void && html`<span class="tag bad">Void</span>`}`,
};

const turn = (table) => table.waiting_for?.turn ?? 0;
const due = (table) => Date.parse(table.waiting_for?.deadline) || 0;

function Round({ round: { tables, byes, note }, tournament }) {
  const playing = tables
    .filter(({ status }) => status === "playing")
    .sort((a, b) => turn(a) - turn(b) || due(a) - due(b));
  const done = tables.filter(({ status }) => status !== "playing");
  return html`<div class="stack tight">
      <p><b>${done.length} of ${count(tables.length, "table")} finished.</b>
        ${byes.length > 0 && ` ${count(byes.length, "pupil")} sitting this round out.`}</p>
      <progress max=${tables.length} value=${done.length} aria-label="Tables finished"></progress>
    </div>
    ${note && html`<p class="note">${note}</p>`}
    ${
      playing.length > 0 &&
      html`<div class="tables">${playing.map(
        (table) => html`<${Playing} key=${table.game} table=${table} tournament=${tournament} />`,
      )}</div>`
    }
    ${done.length > 0 && html`<${Grid} label="Finished tables" columns=${DONE_COLUMNS} rows=${done} />`}`;
}

export function Tables({ tournament }) {
  const { id, current_round } = tournament;
  const [earlier, setEarlier] = useState(null);
  const number = earlier ?? current_round;
  const loaded = useLoad(
    () => get(`tournaments/${id}/rounds/${number}/`),
    [id, number],
    REFRESH_MS,
  );
  const rounds = Array.from({ length: current_round }, (_, index) => [
    index + 1 === current_round ? null : index + 1,
    `Round ${index + 1}`,
  ]);
  return html`<${Loaded} from=${loaded}>
      ${(round) => html`<${Round} round=${round} tournament=${tournament} />`}
    <//>
    ${
      current_round > 1 &&
      html`<div class="fields">
        <${Select} label="Look at" options=${rounds} value=${earlier} onChange=${setEarlier} />
      </div>`
    }`;
}
