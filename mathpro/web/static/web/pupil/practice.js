// Practice: one tap on a game starts it, against the opponent last chosen.
import { list, post } from "../lib/api.js";
import { go, useAction, useLoad } from "../lib/hooks.js";
import { recall, remember } from "../lib/store.js";
import { BOTS, LENGTHS, WithPresets } from "../play/menus.js";
import { Dice } from "../ui/dice.js";
import { Choice, Field, Loaded, Trouble } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";

const OPPONENTS = [...BOTS, ["classmate", "A classmate"]];

function Classmates({ me, value, onChange }) {
  const loaded = useLoad(() => list("players/"), []);
  return html`<${Loaded} from=${loaded}>${(players) => html`<${Field} label="Which classmate?">
    <select value=${value} onChange=${(event) => onChange(event.target.value)}>
      <option value="">Choose…</option>
      ${players
        .filter(({ id }) => id !== me.id)
        .map(({ id, name }) => html`<option value=${id}>${name}</option>`)}
    </select>
  <//>`}<//>`;
}

export function Practice({ me }) {
  const key = `practice ${me.id}`;
  const [wish, setWish] = useState(recall(key) ?? { against: "steady", turns: 4, classmate: "" });
  const { run, error } = useAction();
  const change = (name) => (value) => {
    remember(key, { ...wish, [name]: value });
    setWish({ ...wish, [name]: value });
  };

  async function opponent() {
    if (wish.against !== "classmate") return (await post("bots/", { bot: wish.against })).id;
    if (!wish.classmate) throw new Error("First choose which classmate to play.");
    return wish.classmate;
  }

  async function start(rules) {
    const players = [me.id, await opponent()];
    const game = await post("games/", { rules: { ...rules, turns: wish.turns }, players });
    go("game", game.id);
  }

  const tile = ({ name, description, sample, rules }) => html`
    <button class="tile" onClick=${() => run(() => start(rules))}>
      <span aria-hidden="true"><${Dice} dice=${sample} /></span>
      <strong>${name}</strong> <small>${description}</small>
    </button>`;

  return html`<section class="card stack">
    <h2>Practise</h2>
    <div class="row spread">
      <${Choice} label="Play against" options=${OPPONENTS} value=${wish.against}
        onChange=${change("against")} />
      <${Choice} label="How long?" options=${LENGTHS} value=${wish.turns}
        onChange=${change("turns")} />
    </div>
    ${
      wish.against === "classmate" &&
      html`<${Classmates} me=${me} value=${wish.classmate} onChange=${change("classmate")} />`
    }
    <${Trouble} error=${error} />
    <${WithPresets}>${(presets) => html`<div class="tiles">${presets.map(tile)}</div>`}<//>
  </section>`;
}
