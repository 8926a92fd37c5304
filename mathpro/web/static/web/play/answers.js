// Sends answers in the background. They wait in the tab's storage until the server has them.
import { beforeSignOut, post, session, withRetries } from "../lib/api.js";
import { forget, recall, remember } from "../lib/store.js";

const MOST_AT_ONCE = 100;
/** The server refuses a longer time. */
const LONGEST_MS = 3_600_000;

/** One sign-in's answers. It keeps that token, so that none can be sent as the next child's. */
class Outbox {
  #sending = null;
  #closed = new AbortController();

  constructor({ token, me }) {
    this.token = token;
    this.key = `answers ${me.id}`;
    this.waiting = recall(this.key) ?? [];
    this.send();
  }

  add(answer) {
    this.waiting.push(answer);
    remember(this.key, this.waiting);
    this.send();
  }

  send() {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
    });
    return this.#sending;
  }

  /** Stop retrying. What is left is sent when the same person next signs in on this tab. */
  close() {
    this.#closed.abort();
  }

  async #sendAll() {
    while (this.waiting.length) {
      // Each request is for one child, so that a refusal for one loses nothing of another's.
      const [{ game, seat }] = this.waiting;
      const batch = this.waiting
        .filter((each) => each.game === game && each.seat === seat)
        .slice(0, MOST_AT_ONCE);
      const body = { seat, answers: batch.map(({ answer }) => answer) };
      const send = () => post(`games/${game}/answers/`, body, { token: this.token });
      const problem = await withRetries(send, this.#closed.signal).then(
        () => null,
        (error) => error,
      );
      // Any other refusal is final, as when a restore has taken the move away.
      if (problem && (problem.isTemporary || problem.status === 401 || problem.status >= 500))
        return;
      this.waiting = this.waiting.filter((each) => !batch.includes(each));
      if (this.waiting.length) remember(this.key, this.waiting);
      else forget(this.key);
    }
  }
}

let outbox = null;

function follow(signIn) {
  if (signIn?.token === outbox?.token) return;
  outbox?.close();
  outbox = signIn && new Outbox(signIn);
}

follow(session.get());
session.watch(follow);
beforeSignOut.add(() => outbox.send());

/** Resolves once all answers so far have been sent. */
export const answersSent = () => outbox?.send();

export function sendAnswer(game, seat, { milliseconds, ...answer }) {
  const took = Math.round(Math.min(Math.max(milliseconds, 0), LONGEST_MS));
  outbox?.add({ game, seat, answer: { ...answer, milliseconds: took } });
}
