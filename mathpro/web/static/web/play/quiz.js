// Decides which sum is being asked, and holds the game's playback until it has been dealt with.
import { serverNow } from "../lib/api.js";
import { forget, recall, remember, store } from "../lib/store.js";
import { sendAnswer } from "./answers.js";
import { endsTurn } from "./playback.js";

export const ASKED = {
  off: [],
  dice: ["dice", "difference"],
  all: ["dice", "difference", "points", "score"],
};

const SECONDS_PER_SUM = 10;
/** A sum gives way while this much of the clock is left to play with, or half of a short clock. */
const RESERVE_SECONDS = 30;
const LAST_SECONDS = 3;
/** How long the stages that end by themselves are shown. A second tap meanwhile does nothing. */
const SHOWN_MS = { right: 700, hurried: 1000 };

/**
 * `question` holds `{sum, move, seat, isExtra, stage, id}`, or null while play goes on. Its stage is
 * `first`, `second` or `helped` (with a picture), `right`, `told` (the answer is shown) or `hurried`.
 */
export class Quiz {
  question = store(null);
  #playback;
  #askerOf;
  /** The move that is being asked about, with those of its sums that are asked. */
  #asking = null;
  #lookedAt = null;
  #timers = {};

  /** `askerOf(move)` gives `{seat, level, isExtra, isShared}`, or nothing if nobody is to answer. */
  constructor(playback, askerOf) {
    this.#playback = playback;
    this.#askerOf = askerOf;
    const stops = [
      playback.scene.watch(() => this.#look()),
      playback.latest.watch(() => this.#watchClock()),
    ];
    this.close = () => {
      for (const stop of stops) stop();
      for (const timer of Object.values(this.#timers)) clearTimeout(timer);
      this.#asking?.release();
    };
    if (playback.scene.get()) this.#look();
  }

  /** Only the first try is sent. `milliseconds` is for how long the sum has been in view. */
  answer(value, milliseconds) {
    const { sum, stage, move, seat } = this.question.get();
    if (stage === "first") {
      const given = { move: move.number, sum: sum.index, value, milliseconds };
      sendAnswer(this.#asking.gameId, seat, given);
    }
    const afterWrong = stage === "first" ? "second" : "told";
    this.#show(this.#asking.at, value === sum.answer ? "right" : afterWrong);
  }

  /** Show the picture before any try. The answer is then not the child's own, and is not sent. */
  help() {
    this.#show(this.#asking.at, "helped");
  }

  next() {
    this.#show(this.#asking.at + 1, "first");
  }

  /** Leave the rest of this move's sums unanswered. */
  skip() {
    if (this.#asking) this.#show(this.#asking.sums.length);
  }

  #look() {
    const { game, before } = this.#playback.scene.get();
    const move = game.last_move;
    const id = `${game.id}:${move?.number}`;
    if (!move || id === this.#lookedAt) return;
    this.#lookedAt = id;
    this.skip();
    const asker = this.#askerOf(move);
    const sums = move.sums
      .map((sum, index) => ({ ...sum, index }))
      .filter(({ kind }) => ASKED[asker?.level]?.includes(kind));
    // After a reload, go on from the same sum and stage.
    const saved = recall("sum");
    const { at, stage } = saved?.id === id ? saved : { at: 0, stage: "first" };
    const isHistory = !game.turn && !before && saved?.id !== id;
    const asking = { ...asker, id, gameId: game.id, move, sums };
    if (at >= sums.length || isHistory || this.#timeFor(asking) <= 0) return;
    this.#asking = { ...asking, release: this.#playback.hold() };
    this.#show(at, stage);
    this.#watchClock();
  }

  #show(at, stage) {
    const { id, sums, release, ...asking } = Object.assign(this.#asking, { at });
    remember("sum", { id, at, stage });
    clearTimeout(this.#timers.stage);
    if (at >= sums.length) {
      clearTimeout(this.#timers.clock);
      forget("in view");
      this.#asking = null;
      this.question.set(null);
      release();
      return;
    }
    this.question.set({ ...asking, sum: sums[at], stage, id: `${id}:${at}` });
    const goOn = () => (stage === "hurried" ? this.skip() : this.next());
    if (SHOWN_MS[stage]) this.#timers.stage = setTimeout(goOn, SHOWN_MS[stage]);
  }

  #watchClock() {
    clearTimeout(this.#timers.clock);
    if (this.#playback.latest.get().status === "void") this.skip();
    const ms = this.#asking ? this.#timeFor(this.#asking) : Infinity;
    if (ms === Infinity) return;
    const hurry = () => this.#show(this.#asking.at, "hurried");
    this.#timers.clock = setTimeout(hurry, Math.min(ms, 2 ** 30));
  }

  /**
   * The milliseconds until the sums must give way to play, so that they never cost a turn. They may
   * always have the time that they added to the clock.
   */
  #timeFor({ move, sums, seat, isExtra, isShared }) {
    const { status, turn, seats, turn_seconds } = this.#playback.latest.get();
    if (status === "void") return 0;
    if (!turn || !(isShared || turn.seat === seat)) return Infinity;
    const keepsSomeoneWaiting = seats.some((each) => each.seat !== seat && !each.bot);
    if (isExtra && (turn.deadline || keepsSomeoneWaiting)) return 0;
    if (!turn.deadline) return Infinity;
    const deadline = Date.parse(turn.deadline);
    const reserve = Math.min(RESERVE_SECONDS, (turn_seconds ?? Infinity) / 2);
    const added = endsTurn(move) ? 0 : SECONDS_PER_SUM * sums.length;
    const until = Math.max(deadline - reserve * 1000, Date.parse(move.at) + added * 1000);
    return Math.min(until, deadline - LAST_SECONDS * 1000) - serverNow();
  }
}
