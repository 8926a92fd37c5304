// Decides which sum is being asked, and holds the game's playback until it has been dealt with.
import { serverNow } from "../lib/api.js";
import { presetOf } from "../lib/presets.js";
import { forget, recall, remember, store } from "../lib/store.js";
import { keepAnswer, sendAnswers } from "./answers.js";
import { endsTurn } from "./playback.js";

export const ASKED = {
  off: [],
  dice: ["dice", "difference"],
  all: ["dice", "difference", "points", "score"],
};

const SECONDS_PER_SUM = 10;
/** Sums leave this many usual turns of the clock to play with, or all of a shorter clock. */
const TURNS_IN_RESERVE = 2;
/** The most that a sum from the child's last turn may take out of their next. */
const LEFTOVER_SECONDS = 15;
const LAST_SECONDS = 3;
/** Another player's long sums are not worth falling behind for. */
const MOST_EXTRA_TERMS = 4;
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
      sendAnswers();
    };
    if (!this.#resume()) this.#look();
  }

  /** Only the first try is sent. `milliseconds` is for how long the sum has been in view. */
  answer(value, milliseconds) {
    const { sum, stage, move, seat } = this.question.get();
    if (stage === "first") {
      const given = { move: move.number, sum: sum.index, value, milliseconds };
      keepAnswer(this.#asking.gameId, seat, given);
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

  /** After a reload, go on from the same sum and stage, even if others have moved since. */
  #resume() {
    const { game } = this.#playback.scene.get();
    const saved = recall("sum");
    if (saved?.gameId !== game.id) return false;
    this.#lookedAt = saved.id;
    if (saved.at >= saved.sums.length || !this.#ask(saved, saved.at, saved.stage)) return false;
    this.#lookedAt = `${game.id}:${game.version}`;
    return true;
  }

  #look() {
    const { game, before } = this.#playback.scene.get();
    const move = game.last_move;
    const id = `${game.id}:${game.version}`;
    if (!move || id === this.#lookedAt) return;
    this.#lookedAt = id;
    this.skip();
    const asker = this.#askerOf(move);
    const sums = move.sums
      .map((sum, index) => ({ ...sum, index }))
      .filter(({ kind }) => ASKED[asker?.level]?.includes(kind))
      .filter(({ terms }) => !asker.isExtra || terms.length <= MOST_EXTRA_TERMS);
    const isHistory = !game.turn && !before;
    if (sums.length && !isHistory)
      this.#ask({ ...asker, id, gameId: game.id, move, sums }, 0, "first");
    if (!this.#asking && endsTurn(move)) sendAnswers();
  }

  #ask(asking, at, stage) {
    if (this.#timeFor(asking) <= 0) return false;
    this.#asking = { ...asking, release: this.#playback.hold() };
    this.#show(at, stage);
    this.#watchClock();
    return true;
  }

  #show(at, stage) {
    const { id, sums, release, ...asking } = Object.assign(this.#asking, { at });
    remember("sum", { ...asking, id, sums, stage });
    clearTimeout(this.#timers.stage);
    if (at >= sums.length) {
      clearTimeout(this.#timers.clock);
      forget("in view");
      this.#asking = null;
      this.question.set(null);
      if (endsTurn(asking.move)) sendAnswers();
      release();
      return;
    }
    this.question.set({ ...asking, sum: sums[at], stage, id: `${id}:${at}` });
    const goOn = () => (stage === "hurried" ? this.#giveWay() : this.next());
    if (SHOWN_MS[stage]) this.#timers.stage = setTimeout(goOn, SHOWN_MS[stage]);
  }

  /** Go straight to the present, since replaying the moves in between would use up the clock too. */
  #giveWay() {
    this.#playback.skip();
    this.skip();
  }

  #watchClock() {
    clearTimeout(this.#timers.clock);
    const { status, seats } = this.#playback.latest.get();
    if (status === "void" || seats[this.#asking?.seat]?.resigned) this.skip();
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
    const { status, rules, turn, seats, turn_seconds } = this.#playback.latest.get();
    if (status === "void" || seats[seat].resigned) return 0;
    if (!turn || !(isShared || turn.seat === seat)) return Infinity;
    const keepsSomeoneWaiting = seats.some((each) => each.seat !== seat && !each.bot);
    if (isExtra && (turn.deadline || keepsSomeoneWaiting)) return 0;
    if (!turn.deadline) return Infinity;
    const deadline = Date.parse(turn.deadline);
    const usual = presetOf(rules)?.usual_turn_seconds ?? Infinity;
    const reserve = Math.min(TURNS_IN_RESERVE * usual, turn_seconds ?? Infinity);
    const spareUntil = deadline - reserve * 1000;
    const after = (seconds) => Date.parse(move.at) + seconds * 1000;
    const until = endsTurn(move)
      ? Math.min(spareUntil, after(LEFTOVER_SECONDS))
      : Math.max(spareUntil, after(SECONDS_PER_SUM * sums.length));
    return Math.min(until, deadline - LAST_SECONDS * 1000) - serverNow();
  }
}
