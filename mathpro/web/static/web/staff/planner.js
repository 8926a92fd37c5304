// Planning a tournament, or changing one that has not started.
import { get, list, patch, post } from "../lib/api.js";
import { go, useLoad } from "../lib/hooks.js";
import { presetOf } from "../lib/presets.js";
import { fromWallClock, wallClock } from "../lib/times.js";
import { total } from "../lib/words.js";
import { presetOptions, SUMS, WithPresets } from "../play/menus.js";
import { Field, Form, Loaded } from "../ui/widgets.js";
import { html, useRef, useState } from "../vendor/preact.js";
import { Estimate } from "./estimate.js";
import { COACHING } from "./games.js";
import { byName, Heading, Select, Ticks } from "./parts.js";

const defaults = (presets, formats) => ({
  name: "MathPro Cup",
  rules: { ...presets[0].rules, turns: 4 },
  format: formats[0].format,
  rounds: 3,
  table_size: 4,
  turn_seconds: 60,
  round_seconds: null,
  break_seconds: 30,
  starts_at: null,
  coach: "off",
  sums: "dice",
  seeded_from: null,
});

/** The request's body. The server refuses `rounds` and `table_size` where the format sets them. */
function bodyOf(plan, format) {
  const { rounds, table_size, seeded_from, ...rest } = plan;
  return {
    ...rest,
    ...(seeded_from && { seeded_from }),
    ...(format.rounds === null && { rounds }),
    ...(format.table_size === null && { table_size }),
  };
}

function Settings({ plan, change, presets, formats, format }) {
  const bind = (name) => ({ value: plan[name], onChange: (value) => change({ [name]: value }) });
  const whole = (label, value, onValue, limits) => html`<${Field} label=${label} key=${label}
    type="number" defaultValue=${value ?? ""} ...${limits}
    onInput=${({ target }) => onValue(target.value === "" ? null : Number(target.value))} />`;
  const setting = (label, name, limits) => whole(label, plan[name], bind(name).onChange, limits);
  const upTo = (max) => ({ min: 1, max, required: true });
  const { rules } = plan;
  const preset = presetOf(rules);
  return html`<div class="fields">
      <${Field} label="Name" required maxlength="100" value=${plan.name}
        onInput=${(event) => change({ name: event.target.value })} />
      <${Select} label="Game" options=${presetOptions(presets)} value=${presets.indexOf(preset)}
        hint=${preset?.description}
        onChange=${(index) => change({ rules: { ...presets[index].rules, turns: rules.turns } })} />
      <${Select} label="Format" hint=${format.description} ...${bind("format")}
        options=${formats.map((each) => [each.format, each.name])} />
      <${Select} label="Sums" options=${SUMS} ...${bind("sums")} hint="They never change a score" />
      ${whole("Turns each game", rules.turns, (turns) => change({ rules: { ...rules, turns } }), upTo(50))}
      ${format.rounds === null && setting("Rounds", "rounds", upTo(50))}
      ${format.table_size === null && setting("Pupils at a table", "table_size", upTo(8))}
    </div>
    <details>
      <summary>Clocks, coach and start time</summary>
      <div class="fields">
        ${setting("Seconds for a turn", "turn_seconds", { min: 5, hint: "Empty for no clock" })}
        ${whole(
          "Minutes for a round",
          plan.round_seconds && Math.ceil(plan.round_seconds / 60),
          (minutes) => change({ round_seconds: minutes && minutes * 60 }),
          { min: 1, hint: "Empty for no limit" },
        )}
        ${setting("Seconds between rounds", "break_seconds", { min: 0, required: true })}
        <${Select} label="Coach" options=${COACHING} ...${bind("coach")} />
        <${Field} label="Start by itself at" type="datetime-local" hint="By the school's clock. Empty to start it yourself"
          defaultValue=${plan.starts_at && wallClock(plan.starts_at)}
          onChange=${({ target }) => change({ starts_at: target.value ? fromWallClock(target.value) : null })} />
      </div>
    </details>`;
}

function Classes({ classrooms, value, onChange }) {
  const isAll = value.length === classrooms.length;
  if (!classrooms.length) {
    return html`<p>There are no classes yet. You can <a href="#/import">upload a roster</a> now, or later.</p>`;
  }
  return html`<${Ticks} label="Who plays?" rows=${classrooms} value=${value} onChange=${onChange} />
    ${
      classrooms.length > 2 &&
      html`<div><button type="button" class="small"
        onClick=${() => onChange(isAll ? [] : classrooms.map(({ id }) => id))}>
        ${isAll ? "Untick all" : "Tick all"}
      </button></div>`
    }`;
}

/** A final takes the best of an earlier tournament, in place of whole classes. */
function Qualifiers({ earlier, value, onChange }) {
  const options = [
    [null, "Whole classes"],
    ...earlier.map(({ id, name }) => [id, `The best of ${name}`]),
  ];
  return html`<div class="fields">
    <${Select} label="Enter" options=${options} value=${value?.tournament ?? null}
      onChange=${(tournament) => onChange(tournament && { top: 8, ...value, tournament })} />
    ${
      value &&
      html`<${Field} label="How many?" type="number" min="2" required defaultValue=${value.top}
      onInput=${({ target }) => onChange({ ...value, top: Number(target.value) })} />`
    }
  </div>`;
}

function Plan({ classrooms, earlier, draft, presets, formats }) {
  const [plan, setPlan] = useState(() => {
    const fresh = defaults(presets, formats);
    return Object.fromEntries(Object.keys(fresh).map((name) => [name, (draft ?? fresh)[name]]));
  });
  const format = formats.find((each) => each.format === plan.format);
  const [ticked, setTicked] = useState(draft ? [] : classrooms.map(({ id }) => id));
  // If entering the classes fails, trying again must not make a second tournament.
  const saved = useRef(draft);
  const pupils = total(classrooms.map((each) => (ticked.includes(each.id) ? each.pupils : 0)));

  async function save() {
    saved.current = await (saved.current
      ? patch(`tournaments/${saved.current.id}/`, bodyOf(plan, format))
      : post("tournaments/", bodyOf(plan, format)));
    const { id } = saved.current;
    if (ticked.length && !plan.seeded_from)
      await post(`tournaments/${id}/entrants/`, { classrooms: ticked });
    go("tournament", id);
  }

  return html`<${Form} submit=${draft ? "Save" : "Create the tournament"} onSubmit=${save}>
    <${Settings} plan=${plan} presets=${presets} formats=${formats} format=${format}
      change=${(fields) => setPlan({ ...plan, ...fields })} />
    ${
      !draft &&
      earlier.length > 0 &&
      html`<${Qualifiers} earlier=${earlier} value=${plan.seeded_from}
      onChange=${(seeded_from) => setPlan({ ...plan, seeded_from })} />`
    }
    ${!draft && !plan.seeded_from && html`<${Classes} classrooms=${classrooms} value=${ticked} onChange=${setTicked} />`}
    <${Estimate} settings=${plan} format=${format}
      entrants=${plan.seeded_from?.top ?? draft?.entrant_counts.active ?? pupils} />
  <//>`;
}

export function Planner({ id }) {
  const loaded = useLoad(
    () =>
      Promise.all([
        list("classrooms/").then(byName),
        list("tournaments/"),
        list("formats/"),
        id && get(`tournaments/${id}/`),
      ]),
    [id],
  );
  const form = ([classrooms, tournaments, formats, draft]) => html`<${WithPresets}>
    ${(presets) => html`<${Plan} classrooms=${classrooms} draft=${draft || null}
      presets=${presets} formats=${formats}
      earlier=${tournaments.filter(({ can_run, status }) => can_run && status !== "cancelled")} />`}
  <//>`;
  return html`<${Heading} title=${id ? "Change the plan" : "New tournament"} />
    <section class="card"><${Loaded} from=${loaded}>${form}<//></section>`;
}
