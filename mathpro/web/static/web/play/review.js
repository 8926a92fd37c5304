// What was luck and what was choice, in words for a child, with the figures behind "More".
import { get, list } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { count, named, takingPart, total } from "../lib/words.js";
import { Choice, Loaded } from "../ui/widgets.js";
import { html, useState } from "../vendor/preact.js";

const WIDTH = 360;
const LEFT = 44;

/** One seat's score after each of its moves, above the luck of each roll. */
function Chart({ steps, unit, luck }) {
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
    <text x=${LEFT} y="136">Luck of each roll. In all: ${luck}</text>
    ${tick(151, `+${unit(swing)}`)}${tick(185, 0)}${tick(219, `−${unit(swing)}`)}
    ${bars}
  </svg>`;
}

/** `swing` is the luck as a share of what the seat could expect. */
function dice(swing, whose) {
  if (Math.abs(swing) < 0.15) return `${whose} dice were about as usual.`;
  return `${whose} dice were ${Math.abs(swing) > 0.5 ? "very " : ""}${swing > 0 ? "lucky" : "unlucky"}.`;
}

function Lesson({ steps, isChance }) {
  const made = steps.filter((step) => step.decision);
  const worst = made.reduce((most, step) => (step.cost > most.cost ? step : most), made[0]);
  if (!worst) return null;
  if (worst.cost < (isChance ? 0.005 : 0.05)) {
    return html`<p class="note good">Great choices! The coach would not change a thing.</p>`;
  }
  const best = made.filter((step) => !step.cost).length;
  return html`<p>${best} of ${count(made.length, "choice")} ${best === 1 ? "was" : "were"} the best.</p>
    <div class="note">
      <p class="eyebrow">One to think about · turn ${worst.round}</p>
      <p>${worst.comment}</p>
    </div>`;
}

function Luck({ review, moves, seat, isMine }) {
  const isChance = review.measure === "win_chance";
  const whole = (value) => Math.round(value * (isChance ? 100 : 1));
  const unit = (figure) => `${figure}${isChance ? "%" : ""}`;
  const signed = (figure) => `${figure < 0 ? "−" : "+"} ${unit(Math.abs(figure))}`;
  const steps = moves
    .filter((move) => move.seat === seat.seat)
    .map((move) => ({ ...review.moves[move.number - 1], ...move }));
  if (!steps.length) return html`<p class="soft">There were no moves to look at.</p>`;
  const sums = review.seats[seat.seat];
  const left = steps.find((step) => step.action === "resign");
  const timeouts = steps.filter((step) => step.action === "timeout").length;
  const ownLuck = total(steps.map((step) => step.luck));
  const [par, result, leaving] = [sums.par, sums.result, left?.cost ?? 0].map(whole);
  const cost = whole(sums.cost - (left?.cost ?? 0));
  // Children will check the sum, so its last part is worked out from the other rounded figures.
  const allLuck = result - par + cost + leaving;
  const luck = isChance ? whole(ownLuck) : allLuck;
  const whose = isMine ? "Your" : `${named(seat.player)}'s`;
  const parts = [
    [unit(par), isChance ? "chance at the start" : "expected"],
    [signed(luck), "own luck"],
    isChance && [signed(allLuck - luck), "the others' luck and choices"],
    [`− ${unit(cost)}`, timeouts ? "choices and time" : "choices"],
    left && [`− ${unit(leaving)}`, "leaving"],
    [`= ${unit(result)}`, "result"],
  ];
  const others = whole(sums.luck - ownLuck);
  return html`<p><b>${dice(ownLuck / (sums.par || 1), whose)}</b>
      ${isChance && Math.abs(others) >= 10 && ` Things went ${others < 0 ? "well" : "badly"} for the others.`}
      ${timeouts > 0 && ` Time ran out in ${count(timeouts, "turn")}, so the clock banked what it could.`}
      ${left && ` The score was ${seat.score}, but leaving a game counts as 0.`}</p>
    <${Lesson} steps=${steps} isChance=${isChance} />
    <details><summary>More: the figures</summary><div class="stack">
      <${Chart} steps=${left ? [...steps.slice(0, -1), { ...left, score: 0 }] : steps}
        unit=${(value) => unit(whole(value))} luck=${signed(luck)} />
      <p class="ledger">${parts.filter(Boolean).map(([figure, name]) => html`<span><b>${figure}</b>${name}</span>`)}</p>
      ${!isChance && html`<small>“Expected” is what the best choices score with average luck.</small>`}
      ${!review.exact && html`<small>For this kind of game, these figures are estimates.</small>`}
    </div></details>`;
}

export function Review({ game, mine }) {
  const players = takingPart(game);
  const [seat, setSeat] = useState((mine ?? players[0]).seat);
  const loaded = useLoad(
    async () => [await get(`games/${game.id}/review/`), await list(`games/${game.id}/moves/`)],
    [game.id],
  );
  const seats = players.map((each) => [each.seat, named(each.player)]);
  return html`<section class="card stack">
    <h2>Luck or skill?</h2>
    ${!mine && html`<${Choice} label="Player" options=${seats} value=${seat} onChange=${setSeat} />`}
    <${Loaded} from=${loaded}>
      ${([review, moves]) => html`<${Luck} review=${review} moves=${moves} seat=${game.seats[seat]} isMine=${mine} />`}
    <//>
  </section>`;
}
