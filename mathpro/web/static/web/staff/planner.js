// Planning a tournament, or changing one that has not started.
import { get, list, patch, post } from "../lib/api.js";
import { go, useLoad } from "../lib/hooks.js";
import { count, gameName, total } from "../lib/words.js";
import { VARIANTS } from "../play/variants.js";
import { Field, Form, Loaded } from "../ui/widgets.js";
import { html, useRef, useState } from "../vendor/preact.js";
import { estimate } from "./estimate.js";
import { COACHING, GAMES } from "./games.js";
import { byName, Heading, Select, Ticks } from "./parts.js";

export const FORMATS = {
  points: ["Points", "Everyone plays every round, and scores add up."],
  swiss: ["Swiss", "Pairs with like results meet. A win is a point."],
  round_robin: ["Round robin", "Every pair meets once. Up to 40 pupils."],
  knockout: ["Knockout", "Winners go through, until one is left."],
};
const DEFAULTS = {
  name: "MathPro Cup",
  rules: { ...VARIANTS[0].rules, turns: 4 },
  format: "points",
  rounds: 3,
  table_size: 4,
  turn_seconds: 60,
  round_seconds: null,
  break_seconds: 30,
  starts_at: null,
  coach: "off",
  seeded_from: null,
};

const hasRounds = ({ format }) => format === "points" || format === "swiss";

/** Only the settings that the format has. */
function bodyOf(plan) {
  const { rounds, table_size, seeded_from, ...rest } = plan;
  return {
    ...rest,
    ...(seeded_from && { seeded_from }),
    ...(hasRounds(plan) && { rounds }),
    ...(plan.format === "points" && { table_size }),
  };
}

export function Estimate({ settings, entrants }) {
  const { rounds, likely, most } = estimate(settings, entrants);
  return html`<p class="note" role="status">
    ${count(entrants, "pupil")}, ${count(rounds, "round")}: <b>about ${likely}</b>.
    ${most && ` The clocks allow ${most}${settings.format === "knockout" ? ", plus replayed draws" : " at most"}.`}
  </p>`;
}

/** A time in the form that a datetime-local field takes. */
function localTime(time) {
  const date = new Date(time);
  return new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function Settings({ plan, change }) {
  const bind = (name) => ({ value: plan[name], onChange: (value) => change({ [name]: value }) });
  const whole = (label, value, onValue, limits) => html`<${Field} label=${label} key=${label}
    type="number" defaultValue=${value ?? ""} ...${limits}
    onInput=${({ target }) => onValue(target.value === "" ? null : Number(target.value))} />`;
  const setting = (label, name, limits) => whole(label, plan[name], bind(name).onChange, limits);
  const upTo = (max) => ({ min: 1, max, required: true });
  const { rules } = plan;
  const game = VARIANTS.findIndex(({ name }) => name === gameName(rules));
  return html`<div class="fields">
      <${Field} label="Name" required maxlength="100" value=${plan.name}
        onInput=${(event) => change({ name: event.target.value })} />
      <${Select} label="Game" options=${GAMES} value=${game} hint=${VARIANTS[game].about}
        onChange=${(index) => change({ rules: { ...VARIANTS[index].rules, turns: rules.turns } })} />
      <${Select} label="Format" hint=${FORMATS[plan.format][1]} ...${bind("format")}
        options=${Object.entries(FORMATS).map(([format, [name]]) => [format, name])} />
      ${whole("Turns each game", rules.turns, (turns) => change({ rules: { ...rules, turns } }), upTo(50))}
      ${hasRounds(plan) && setting("Rounds", "rounds", upTo(50))}
      ${plan.format === "points" && setting("Pupils at a table", "table_size", upTo(8))}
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
        <${Field} label="Start by itself at" type="datetime-local" hint="Empty to start it yourself"
          defaultValue=${plan.starts_at && localTime(plan.starts_at)}
          onChange=${({ target }) => change({ starts_at: target.value ? new Date(target.value) : null })} />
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

function Plan({ classrooms, earlier, draft }) {
  const [plan, setPlan] = useState(() =>
    Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, (draft ?? DEFAULTS)[name]])),
  );
  const [ticked, setTicked] = useState(draft ? [] : classrooms.map(({ id }) => id));
  // If entering the classes fails, trying again must not make a second tournament.
  const saved = useRef(draft);
  const pupils = total(classrooms.map((each) => (ticked.includes(each.id) ? each.pupils : 0)));

  async function save() {
    saved.current = await (saved.current
      ? patch(`tournaments/${saved.current.id}/`, bodyOf(plan))
      : post("tournaments/", bodyOf(plan)));
    const { id } = saved.current;
    if (ticked.length && !plan.seeded_from)
      await post(`tournaments/${id}/entrants/`, { classrooms: ticked });
    go("tournament", id);
  }

  return html`<${Form} submit=${draft ? "Save" : "Create the tournament"} onSubmit=${save}>
    <${Settings} plan=${plan} change=${(fields) => setPlan({ ...plan, ...fields })} />
    ${
      !draft &&
      earlier.length > 0 &&
      html`<${Qualifiers} earlier=${earlier} value=${plan.seeded_from}
      onChange=${(seeded_from) => setPlan({ ...plan, seeded_from })} />`
    }
    ${!draft && !plan.seeded_from && html`<${Classes} classrooms=${classrooms} value=${ticked} onChange=${setTicked} />`}
    <${Estimate} settings=${plan} entrants=${plan.seeded_from?.top ?? draft?.entrant_counts.active ?? pupils} />
  <//>`;
}

export function Planner({ id }) {
  const loaded = useLoad(
    () =>
      Promise.all([
        list("classrooms/").then(byName),
        list("tournaments/"),
        id && get(`tournaments/${id}/`),
      ]),
    [id],
  );
  return html`<${Heading} title=${id ? "Change the plan" : "New tournament"} />
    <section class="card"><${Loaded} from=${loaded}>
      ${([
        classrooms,
        tournaments,
        draft,
      ]) => html`<${Plan} classrooms=${classrooms} draft=${draft || null}
        earlier=${tournaments.filter(({ can_run, status }) => can_run && status !== "cancelled")} />`}
    <//></section>`;
}
