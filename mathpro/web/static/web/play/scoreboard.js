// The top of the table: each seat's score, whose turn or sum it is, and the clock.
import { useSecondsUntil } from "../lib/hooks.js";
import { brief, clock, seatNote } from "../lib/words.js";
import { html } from "../vendor/preact.js";
import { endsTurn } from "./playback.js";

const HURRY_SECONDS = 10;

/** A score that the move has just changed could give its sum away, so it waits for the answer. */
export function Seats({ game, mine, question }) {
  const asked = question?.move;
  const scoreOf = ({ seat, score }) => (asked?.seat === seat && endsTurn(asked) ? "?" : score);
  return html`<ol class="seats" aria-label="Scores">
    ${game.seats.map(
      (seat) => html`<li aria-current=${String(seat.seat === (asked ?? game.turn)?.seat)}>
        <span class="who">${seat.player.name}${seat.player.alias && html`<small>${seat.player.alias}</small>`}</span>
        <b>${scoreOf(seat)}</b>
        <small>${seatNote(seat, mine)}</small>
      </li>`,
    )}
  </ol>`;
}

function Clock({ deadline, isMine }) {
  const seconds = useSecondsUntil(deadline);
  const isShort = seconds <= HURRY_SECONDS;
  return html`<span class="clock ${isShort ? "short" : ""}" role="timer" aria-label="Time left">
      ${clock(seconds)}
    </span>
    <span class="unseen" role="alert">${isShort && isMine ? "Time is nearly up." : ""}</span>`;
}

/** A pupil sees only their own clock. Watching another's would show who has extra time. */
export function Banner({ game, mine, isBehind }) {
  const seat = game.seats[game.turn?.seat];
  const isMine = seat && seat === mine && !isBehind;
  let words = "Game over";
  if (game.status === "paused") words = "Paused. Wait for your teacher.";
  else if (seat) words = seat === mine ? "Your turn!" : `${brief(seat.player)}'s turn`;
  return html`<div class="banner ${isMine && game.status === "playing" ? "mine" : ""}">
    <h2 aria-live="polite">${words}</h2>
    ${seat?.duty_open && (!mine || seat === mine) && html`<span class="tag">Hot-dice duty to do</span>`}
    ${game.turn?.deadline && (!mine || seat === mine) && html`<${Clock} deadline=${game.turn.deadline} isMine=${isMine} />`}
  </div>`;
}

/** The clock is the real game's, which may have moved on while the child works the sum out. */
export function AskingBanner({ latest: { seats, turn }, question, nameOf }) {
  const { move, seat, isExtra, isShared } = question;
  const whose = isShared ? `${brief(seats[seat].player)}'s sum` : "Your sum";
  const isTimed = turn?.deadline && (isShared || turn.seat === seat);
  return html`<div class="banner ${isExtra ? "" : "mine"}">
    <h2 aria-live="polite">${isExtra ? `${nameOf(move.seat)}'s dice` : whose}</h2>
    ${isTimed && html`<${Clock} deadline=${turn.deadline} isMine=${true} />`}
  </div>`;
}
