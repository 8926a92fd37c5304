// Keeps a pupil's games and tournaments up to date, from the events on their one stream.
import { get } from "../lib/api.js";
import { store } from "../lib/store.js";
import { follow } from "../lib/stream.js";
import { hasEnded } from "../lib/words.js";

export class PupilEvents {
  /** Games in progress, by id. */
  games = store({});
  /** Goes up whenever the pupil's tournaments may have changed, so that a screen reads them again. */
  changes = store(0);
  #table = null;
  #ended = new Set();

  /** Follow the stream until the returned function is called. */
  start() {
    return follow("me/stream/", {
      onEvent: (name, data) => {
        if (name === "game") this.receive(data);
        if (name === "tournament") this.#noteChange();
      },
      poll: (count) => this.#poll(count),
    });
  }

  /** Pass one game's events to its `playback`, until the returned function is called. */
  forward(id, playback) {
    const table = { id, playback };
    this.#table = table;
    return () => {
      if (this.#table === table) this.#table = null;
    };
  }

  receive(event) {
    const { game } = event;
    if (!game) return;
    if (game.id === this.#table?.id) this.#table.playback.receive(event);
    if (hasEnded(game)) this.#ended.add(game.id);
    const games = { ...this.games.get(), [game.id]: game };
    if (this.#ended.has(game.id)) delete games[game.id];
    this.games.set(games);
  }

  #noteChange() {
    this.changes.set(this.changes.get() + 1);
  }

  async #poll(count) {
    const fetchGame = async (id) => this.receive({ game: await get(`games/${id}/`) });
    const playing = this.games.get()[this.#table?.id];
    if (playing) await fetchGame(playing.id);
    // The lists of games and tournaments seldom change, so most polls skip them.
    if (count % (playing?.tournament ? 10 : 2)) return;
    const known = Object.keys(this.games.get());
    const { games } = await get("me/");
    const changed = [...games, ...known].filter((id) => games.includes(id) !== known.includes(id));
    for (const id of changed) await fetchGame(id);
    this.#noteChange();
  }
}
