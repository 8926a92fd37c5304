// The table. A pupil plays their own seat; staff play whichever is to move, for a shared screen.
import { useSecondsUntil, useStore } from "../lib/hooks.js";
import { gameName } from "../lib/presets.js";
import { clock, hasEnded, seatNote } from "../lib/words.js";
import { Ask, Loading, Title } from "../ui/widgets.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { Coach } from "./coach.js";
import { useChoice, useMoves } from "./moves.js";
import { Results } from "./results.js";
import { rulebook } from "./rulebook.js";
import { Tray } from "./tray.js";

const LAST_LOOK_MS = 2200;
const HURRY_SECONDS = 10;
const IS_WIDE = matchMedia("(min-width: 56rem)").matches;

function Seats({ game, mine }) {
  return html`<ol class="seats" aria-label="Scores">
    ${game.seats.map(
      (seat) => html`<li aria-current=${String(seat.seat === game.turn?.seat)}>
        <span class="who">${seat.player.name}</span>
        <b>${seat.score}</b>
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

function Banner({ game, mine, isBehind }) {
  const seat = game.seats[game.turn?.seat];
  const isMine = seat && seat === mine && !isBehind;
  let words = "Game over";
  if (game.status === "paused") words = "Paused. Wait for your teacher.";
  else if (seat) words = seat === mine ? "Your turn!" : `${seat.player.name}'s turn`;
  return html`<div class="banner ${isMine && game.status === "playing" ? "mine" : ""}">
    <h2 aria-live="polite">${words}</h2>
    ${game.turn?.deadline && html`<${Clock} deadline=${game.turn.deadline} isMine=${isMine} />`}
  </div>`;
}

/** Always the same two buttons, and never `disabled`, so that neither loses the keyboard's focus. */
function Controls({ game, canMove, choice, moves: { move, busy } }) {
  const { legal = [], offer, points } = game.turn ?? {};
  const button = (label, look, isAllowed, act) => {
    const isOn = canMove && isAllowed && !busy;
    return html`<button class="big ${look}" aria-disabled=${String(!isOn)}
      onClick=${() => isOn && act()}>${label}</button>`;
  };
  const action = (label, look, name) => button(label, look, legal.includes(name), () => move(name));
  let buttons = [
    action("Roll", "primary", "roll"),
    canMove && offer
      ? action(`Take over ${offer.points}`, "gold", "take_over")
      : action(canMove && points ? `Bank ${points}` : "Bank", "gold", "bank"),
  ];
  if (choice) {
    const keep = () => move("keep", { dice: choice.ids });
    buttons = [
      button("Keep", "primary", choice.ids.length > 0, keep),
      button("Hint", "", true, choice.hint),
    ];
  }
  return html`<div class="controls">${buttons}</div>`;
}

function Help({ game, canMove, choice, refusal }) {
  const { turn, rules } = game;
  let words = null;
  if (refusal) words = `${refusal.status === 400 ? "Not quite! " : ""}${refusal.message}`;
  if (canMove && !choice && game.seats[turn.seat].duty_open && game.round === rules.turns) {
    words = "Last turn: you must roll on until hot dice or a bust.";
  }
  return html`<div role="alert">${words && html`<p class="note">${words}</p>`}</div>`;
}

function Playing({ scene: { game, before, isBehind }, playback, mine, isStaff }) {
  const { rules, turn } = game;
  const picking = useChoice(game);
  const moves = useMoves(game, playback, picking.ids);
  const seat = game.seats[turn?.seat];
  const canMove =
    game.status === "playing" && turn.legal.length > 0 && (isStaff ? !seat.bot : seat === mine);
  const choice = canMove && turn.legal.includes("keep") ? picking : null;
  const nameOf = (number) => (number === mine?.seat ? "You" : game.seats[number].player.name);
  const howToPlay = rulebook(rules).howToPlay(rules).filter(Boolean);
  const leaver = isStaff ? seat : mine;
  const resign = () => moves.send({ action: "resign", ...(isStaff && { seat: leaver.seat }) });

  return html`<div class="table"><div class="table-main">
    <div class="table-head">
      <a class="button small" href="#/" aria-label="Back to the first page">‹</a>
      <${Title}>${gameName(rules)}<//>
      <span class="tag">
        ${rules.turns ? `Turn ${game.round} of ${rules.turns}` : `Race to ${rules.target}`}
      </span>
    </div>
    <${Seats} game=${game} mine=${mine} />
    <div class="board-area">
      <${Banner} game=${game} mine=${mine} isBehind=${isBehind} />
      <${Tray} game=${game} before=${before} nameOf=${nameOf} choice=${choice} mine=${mine} />
      <div class="dock">
        <${Help} game=${game} canMove=${canMove} choice=${choice} refusal=${moves.refusal} />
        <${Coach} game=${game} canMove=${canMove} />
        <${Controls} game=${game} canMove=${canMove} choice=${choice} moves=${moves} />
      </div>
    </div></div>
    <div class="table-side stack">
      <details class="card" open=${IS_WIDE}>
        <summary>How to play</summary>
        <ul>${howToPlay.map((line) => html`<li>${line}</li>`)}</ul>
      </details>
      <div class="row">
        ${
          turn &&
          !leaver.resigned &&
          html`<${Ask} label="Leave game" look="small" tone="danger" onSubmit=${resign}
            title=${isStaff ? `Take ${leaver.player.name} out of this game?` : "Leave this game?"}>
            <p>Leaving means last place, and there is no way back in.</p>
          <//>`
        }
        ${isBehind && html`<button class="small" onClick=${() => playback.skip()}>Skip ahead</button>`}
      </div>
    </div>
  </div>`;
}

export function Table({ playback, me, children }) {
  const scene = useStore(playback.scene);
  const isEnded = scene && hasEnded(scene.game);
  const [hasLooked, setLooked] = useState(false);
  useEffect(() => {
    const timer = isEnded && setTimeout(() => setLooked(true), LAST_LOOK_MS);
    return () => clearTimeout(timer);
  }, [isEnded]);
  if (!scene) return html`<${Loading} />`;

  const mine = scene.game.seats.find((seat) => seat.player.id === me.id);
  // The last roll stays in view for a moment, for those who were watching.
  if (isEnded && (hasLooked || !scene.before || scene.game.status === "void")) {
    return html`<${Results} game=${scene.game} mine=${mine}>${children}<//>`;
  }
  return html`<${Playing} scene=${scene} playback=${playback} mine=${mine}
    isStaff=${me.role !== "player"} />`;
}
