// After the game: the places, then what was luck and what was choice.
import { get, list } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { gameName } from "../lib/presets.js";
import { listed, ordinal } from "../lib/words.js";
import { Choice, Loaded, Title } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";
import { Places } from "./record.js";

const WIDTH = 360;
const LEFT = 44;

/** One seat's score after each of its moves, above the luck of each roll. */
function Chart({ steps, unit }) {
  const slot = (WIDTH - LEFT) / steps.length;
  const top = Math.max(1, ...steps.map((step) => step.score));
  const swing = Math.max(1e-9, ...steps.map((step) => Math.abs(step.luck)));
  const height = (score) => 110 - (score / top) * 85;
  const line = steps.map((step, at) => `H${LEFT + (at + 0.5) * slot}V${height(step.score)}`);
  const bars = steps.map(({ luck }, at) => {
    const size = (Math.abs(luck) / swing) * 38;
    const width = Math.min(slot * 0.7, 18);
    return html`<rect class=${luck > 0 ? "lucky" : "unlucky"} width=${width} height=${size} rx="2"
      x=${LEFT + (at + 0.5) * slot - width / 2} y=${luck > 0 ? 185 - size : 185} />`;
  });
  const luckiest = Math.max(...steps.map((step) => step.luck));
  const label = `The score ended at ${steps.at(-1).score}. The best luck in one roll was ${unit(luckiest)}.`;
  const tick = (y, text) => html`<text x=${LEFT - 6} y=${y + 4} text-anchor="end">${text}</text>`;
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} 230" role="img" aria-label=${label}>
    <text x=${LEFT} y="12">Score, move by move</text>
    ${tick(25, top)}${tick(110, 0)}
    <path class="axis" d="M${LEFT} 110H${WIDTH}M${LEFT} 185H${WIDTH}" />
    <path class="score" d="M${LEFT} 110${line.join("")}H${WIDTH}" />
    <text x=${LEFT} y="136">Each roll: up is lucky, down is unlucky</text>
    ${tick(151, `+${unit(swing)}`)}${tick(185, 0)}${tick(219, `−${unit(swing)}`)}
    ${bars}
  </svg>`;
}

function Costliest({ steps, isChance }) {
  const worst = steps.reduce((most, step) => (step.cost > most.cost ? step : most));
  if (worst.cost < (isChance ? 0.005 : 0.05)) {
    return html`<p class="note good">Great choices! The coach would not change a thing.</p>`;
  }
  return html`<div class="note">
    <p class="eyebrow">Costliest decision · turn ${worst.round}</p>
    <p>${worst.comment}</p>
  </div>`;
}

function Luck({ review, moves, seat }) {
  const isChance = review.measure === "win_chance";
  const scale = isChance ? 100 : 1;
  const unit = (value) => `${Math.round(value * scale)}${isChance ? "%" : ""}`;
  const judged = new Map(review.moves.map((move) => [move.number, move]));
  const steps = moves
    .filter((move) => move.seat === seat)
    .map((move) => {
      const { luck, cost, comment } = judged.get(move.number) ?? {};
      return { ...move, luck: luck ?? 0, cost: cost ?? 0, comment };
    });
  if (!steps.length) return html`<p class="soft">There were no moves to look at.</p>`;
  const sums = review.seats.find((each) => each.seat === seat);
  // Children will check the sum, so luck is worked out from the three rounded figures.
  const [par, cost, result] = [sums.par, sums.cost, sums.result].map(
    (value) => Math.round(value * scale) / scale,
  );
  const luck = result - par + cost;
  return html`<${Chart} steps=${steps} unit=${unit} />
    <p class="ledger">
      <span><b>${unit(par)}</b>${isChance ? "chance at the start" : "expected"}</span>
      <span><b>${luck < 0 ? "−" : "+"} ${unit(Math.abs(luck))}</b>luck</span>
      <span><b>− ${unit(cost)}</b>choices</span>
      <span><b>= ${unit(result)}</b>result</span>
    </p>
    ${!isChance && html`<small>“Expected” is what the best choices score with average luck.</small>`}
    <${Costliest} steps=${steps} isChance=${isChance} />
    ${!review.exact && html`<small>For this kind of game, these figures are estimates.</small>`}`;
}

function Review({ game, mine }) {
  const [seat, setSeat] = useState(mine?.seat ?? 0);
  const loaded = useLoad(
    async () => [await get(`games/${game.id}/review/`), await list(`games/${game.id}/moves/`)],
    [game.id],
  );
  const seats = game.seats.map((each) => [each.seat, each.player.name]);
  return html`<section class="card stack">
    <h2>Luck or skill?</h2>
    ${!mine && html`<${Choice} label="Player" options=${seats} value=${seat} onChange=${setSeat} />`}
    <${Loaded} from=${loaded}>
      ${([review, moves]) => html`<${Luck} review=${review} moves=${moves} seat=${seat} />`}
    <//>
  </section>`;
}

function headline(game, mine) {
  if (game.status === "void") return "This game does not count";
  const winners = game.seats.filter((seat) => seat.rank === 1);
  if (mine?.resigned) return "You left this game";
  if (mine && game.seats.length === 1) return `You scored ${mine.score}!`;
  if (mine?.rank === 1) return winners.length > 1 ? "It's a draw!" : "You won this game!";
  if (mine) return "Well played!";
  const names = listed(winners.map((seat) => seat.player.name));
  return winners.length > 1 ? `${names} drew!` : `${names} won!`;
}

export function Results({ game, mine, children }) {
  const counts = game.status === "finished";
  const rank = mine?.rank ?? 1;
  return html`<div class="columns">
    <section class="card stack centre">
      ${counts && game.seats.length > 1 && html`<p class="trophy ${rank === 1 ? "first" : ""}">${ordinal(rank)}<small>in this game</small></p>`}
      <${Title}>${headline(game, mine)}<//>
      <p class="soft">${game.void_reason ?? gameName(game.rules)}</p>
      <${Places} game=${game} mine=${mine} />
      ${game.replay && html`<a class="button gold" href="#/game/${game.replay}">Go to its replay</a>`}
      ${children}
      <a href="#/record/${game.id}">See every roll</a>
    </section>
    ${counts && html`<${Review} game=${game} mine=${mine} />`}
  </div>`;
}
