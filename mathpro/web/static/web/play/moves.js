// Choosing dice and sending moves, so that a reload, a double tap or lost wifi changes nothing.
import { post, session, sleep, withRetries } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { recall, remember } from "../lib/store.js";
import { total } from "../lib/words.js";
import { useState } from "../vendor/preact.js";

// The buttons stay off this long after a move. Otherwise a fast answer could arrive between the two
// taps of a double tap, and the second tap would make another move.
const SETTLE_MS = 600;

/** Unlike most of `crypto`, `getRandomValues` also works over plain HTTP. */
function salt() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function useMoves(game, playback, picked) {
  const { run, busy, error } = useAction();

  async function send(body) {
    playback.stopLingering();
    playback.lastSent = body.version + 1;
    // Take the token now: a retry after a sign-out must not be sent with the next child's token.
    const { token } = session.get();
    try {
      // Every retry sends the same body, so the server recognises it and makes the move only once.
      playback.receive(await withRetries(() => post(`games/${game.id}/moves/`, body, { token })));
    } catch (problem) {
      if (!problem.body?.game) throw Object.assign(problem, { sent: body });
      playback.receive({ game: problem.body.game });
    }
    await sleep(SETTLE_MS);
  }

  function move(action, fields) {
    const throws = action === "roll" || action === "take_over";
    run(() => send({ action, version: game.version, ...(throws && { salt: salt() }), ...fields }));
  }

  // A refusal is shown until the game or the choice of dice changes.
  const { version, dice = picked } = error?.sent ?? {};
  const refusal = version === game.version && String(dice) === String(picked) ? error : null;
  return { move, send, busy, refusal };
}

/** The dice tapped so far in this roll, and those that a hint points at. */
export function useChoice(game) {
  const roll = `${game.id}:${game.version}`;
  const [saved, setSaved] = useState(() => recall("choice"));
  const choice = saved?.roll === roll ? saved : { roll, ids: [], hinted: [] };

  function change(fields) {
    remember("choice", { ...choice, ...fields });
    setSaved({ ...choice, ...fields });
  }

  function hint() {
    const { rolled, options } = game.turn;
    const worth = (ids) => total(rolled.map((die) => (ids.includes(die.id) ? die.face : 0)));
    change({ hinted: options.reduce((best, ids) => (worth(ids) > worth(best) ? ids : best)) });
  }

  function toggle(id) {
    const { ids } = choice;
    change({ ids: ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id] });
  }

  return { ...choice, hint, toggle };
}
