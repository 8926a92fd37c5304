// Who is entered, and who is here.
import { list, patch, post } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { isOver } from "../lib/words.js";
import { Ask, Field, Loaded, Trouble } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";
import { byName, distinct, grouped, Select, Ticks } from "./parts.js";

const SHOWN = 700;

const loadAliases = async () =>
  new Map((await list("players/")).map(({ id, alias }) => [id, alias]));

function Enter({ path, classrooms, onDone }) {
  const [ticked, setTicked] = useState([]);
  const enter = () => post(path, { classrooms: ticked }).then(onDone);
  return html`<${Ask} label="Enter classes" submit="Enter" onSubmit=${enter}>
    <p>Pupils who are not yet entered join from the next round.</p>
    <${Ticks} label="Classes" rows=${classrooms} value=${ticked} onChange=${setTicked} />
  <//>`;
}

function Entrants({ entrants, aliases, mark, mayChange }) {
  const classes = grouped(
    entrants.map((each) => ({ ...each, ...each.player, alias: aliases?.get(each.player.id) })),
    (row) => row.classroom_name ?? "No class",
  );
  const chip = (row) => html`<label class="chip ${row.status}" key=${row.id}>
    <input type="checkbox" checked=${row.status === "active"} disabled=${!mayChange(row)}
      onChange=${(event) => mark(row.id, event.target.checked)} />
    ${row.name}${row.status !== "active" && html` <small>${row.status}</small>`}
  </label>`;
  return byName([...classes].map(([name, rows]) => ({ name, rows }))).map(
    ({ name, rows }) => html`<fieldset class="chips" key=${name}>
      <legend>${name}</legend>${byName(distinct(rows)).map(chip)}
    </fieldset>`,
  );
}

export function Register({ tournament, reload }) {
  const path = `tournaments/${tournament.id}/entrants/`;
  const { total, active, absent } = tournament.entrant_counts;
  const loaded = useLoad(() => list(path), [path], 10_000);
  const classrooms = useLoad(() => list("classrooms/").then(byName), []).data ?? [];
  const aliases = useLoad(loadAliases, []).data;
  const [words, setWords] = useState("");
  const [unticked, setUnticked] = useState("absent");
  // A changed tick is shown at once, and overrides the list until that has been loaded again.
  const [marks, setMarks] = useState({});
  const [error, setError] = useState(null);
  const refresh = () => [loaded.reload(), reload()];

  async function mark(id, isHere) {
    const status = isHere ? "active" : unticked;
    const note = (value) => setMarks((all) => ({ ...all, [id]: value }));
    note({ status });
    setError(null);
    try {
      await patch(`${path}${id}/`, { status });
      note({ status, saved: performance.now() });
      reload();
    } catch (problem) {
      note(null);
      setError(problem);
    }
  }

  function marked(entrant) {
    const held = marks[entrant.player.id];
    return held && !(held.saved < loaded.askedAt) ? { ...entrant, status: held.status } : entrant;
  }

  const matches = ({ player, classroom_name }) =>
    `${player.name} ${classroom_name ?? ""}`.toLowerCase().includes(words.trim().toLowerCase());
  const mayChange = ({ classroom }) =>
    !isOver(tournament) && (tournament.can_run || classrooms.some(({ id }) => id === classroom));
  const meanings = [
    ["absent", "Absent for now"],
    ["withdrawn", "Withdrawn for good"],
  ];

  return html`<div class="row spread">
      <p><b>${active} of ${total} here${absent > 0 && `, ${absent} absent`}.</b>${" "}
        Untick anyone who is away. It counts from the next round.</p>
      ${!isOver(tournament) && html`<${Enter} path=${path} classrooms=${classrooms} onDone=${refresh} />`}
    </div>
    <div class="columns">
      <${Field} label="Find a pupil or class" type="search"
        onInput=${(event) => setWords(event.target.value)} />
      <${Select} label="Unticking means" options=${meanings} value=${unticked}
        onChange=${setUnticked} hint="An absent pupil can say that they are back." />
    </div>
    <div class="pinned"><${Trouble} error=${error} /></div>
    <${Loaded} from=${loaded}>${(entrants) => {
      const found = entrants.filter(matches);
      return html`<${Entrants} entrants=${found.slice(0, SHOWN).map(marked)} mark=${mark}
          aliases=${aliases} mayChange=${mayChange} />
        ${found.length > SHOWN && html`<p class="soft">And ${found.length - SHOWN} more. Search to find them.</p>`}`;
    }}<//>`;
}
