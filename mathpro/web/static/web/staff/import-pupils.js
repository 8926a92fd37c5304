// What only the teacher knows about a roster: who has left, and which namesake a row is.
import { count } from "../lib/words.js";
import { html } from "../vendor/preact.js";
import { byName, grouped, Select, Ticks } from "./parts.js";

const NAMESAKES = [
  ["", "Ask me each time"],
  ["move", "Move the pupil of that name"],
  ["add", "Add another pupil"],
];

export const placeOf = ({ row, sheet }) =>
  [row && `Row ${row}`, sheet && `"${sheet}"`].filter(Boolean).join(" of ");

const unique = (rows, key) => [...new Map(rows.map((row) => [key(row), row])).values()];

/** `leave` holds whole pupils, so that one can be unticked even when the file is refused. */
export function Missing({ missing, leave, setLeave }) {
  const pupils = unique([...missing, ...leave], ({ id }) => id);
  if (!pupils.length) return null;
  const classes = grouped(pupils, (pupil) => pupil.classroom_name);
  const ticked = leave.map(({ id }) => id);
  const tick = (ids) => setLeave(pupils.filter(({ id }) => ids.includes(id)));
  return html`<section class="card stack">
    <h2>Who has left?</h2>
    <p class="soft">The file does not list ${count(pupils.length, "pupil")}. Those you tick can no
      longer sign in, and keep their games. The rest stay as they are.</p>
    ${byName([...classes.keys()].map((name) => ({ name }))).map(({ name }) => {
      const rows = byName(classes.get(name));
      const ids = rows.map(({ id }) => id);
      const isAll = ids.every((id) => ticked.includes(id));
      const others = ticked.filter((id) => !ids.includes(id));
      const label = html`<label class="tick-all">
        <input type="checkbox" checked=${isAll}
          onChange=${() => tick(isAll ? others : [...others, ...ids])} />
        ${name || "No class"}: all ${rows.length}
      </label>`;
      return html`<${Ticks} key=${name} label=${label} rows=${rows} value=${ticked} onChange=${tick} />`;
    })}
  </section>`;
}

function Doubt({ doubt, answer, onAnswer, onLeave }) {
  const { name, classroom_name, candidates } = doubt;
  const described = (pupil) => `${pupil.classroom_name || "no class"} (${pupil.alias})`;
  const isTaken = candidates.some((pupil) => pupil.classroom_name === classroom_name);
  const options = [
    [undefined, "Not said"],
    ...candidates.map((pupil) => [pupil.id, `The one in ${described(pupil)}`]),
    // A namesake in the row's own class must leave or move before the row can be a new pupil.
    ...(isTaken ? [] : [[null, "A new pupil"]]),
  ];
  return html`<div class="stack tight">
    <${Select} label="${placeOf(doubt)}: which ${name} is this${classroom_name && `, in ${classroom_name}`}?"
      options=${options} value=${answer} onChange=${onAnswer} />
    <div class="row">${candidates.map(
      (pupil) => html`<button type="button" class="leaver" onClick=${() => onLeave(pupil)}>
        The one in ${described(pupil)} has left
      </button>`,
    )}</div>
  </div>`;
}

/** `answers.matches` holds each settled doubt with its `player`, so that it can be changed. */
export function Doubts({ doubts, answers, answer }) {
  const { matches, leave, namesakes } = answers;
  const shown = unique([...doubts, ...matches], placeOf).sort((a, b) => a.row - b.row);
  if (!shown.length && !namesakes) return null;
  function settle(doubt, player) {
    const others = matches.filter((each) => placeOf(each) !== placeOf(doubt));
    answer({ matches: player === undefined ? others : [...others, { ...doubt, player }] });
  }
  return html`<section class="card stack">
    <h2>Which pupil is it?</h2>
    <p class="soft">The words in brackets are on each pupil's card.</p>
    ${shown.map(
      (doubt) => html`<${Doubt} key=${placeOf(doubt)} doubt=${doubt} answer=${doubt.player}
        onAnswer=${(player) => settle(doubt, player)}
        onLeave=${(pupil) => answer({ leave: unique([...leave, pupil], ({ id }) => id) })} />`,
    )}
    <div class="fields">
      <${Select} label="A known name in a new class" options=${NAMESAKES} value=${namesakes}
        onChange=${(value) => answer({ namesakes: value })} />
    </div>
  </section>`;
}
