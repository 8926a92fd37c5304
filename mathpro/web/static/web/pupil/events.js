// A pupil's one stream: their games in progress, and their tournaments.
import { get, list } from "../lib/api.js";
import { store } from "../lib/store.js";
import { follow } from "../lib/stream.js";
import { hasEnded } from "../lib/words.js";

export class News {
  /** Games in progress, by id. */
  games = store({});
  /** Newest first. */
  tournaments = store([]);
  #table = null;
  #ended = new Set();

  /** Returns the function that stops it. */
  start() {
    return follow("me/stream/", {
      onEvent: (name, data) => {
        if (name === "game") this.hear(data);
        if (name === "tournament") this.#hearTournament(data);
      },
      poll: (count) => this.#poll(count),
    });
  }

  /** Pass one game's news on to the table that shows it, until the returned function is called. */
  seat(id, playback) {
    const table = { id, playback };
    this.#table = table;
    return () => {
      if (this.#table === table) this.#table = null;
    };
  }

  hear(update) {
    const { game } = update;
    if (!game) return;
    if (game.id === this.#table?.id) this.#table.playback.hear(update);
    if (hasEnded(game)) this.#ended.add(game.id);
    const games = { ...this.games.get(), [game.id]: game };
    if (this.#ended.has(game.id)) delete games[game.id];
    this.games.set(games);
  }

  #hearTournament(news) {
    const known = this.tournaments.get();
    const isKnown = known.some(({ id }) => id === news.id);
    const updated = known.map((each) => (each.id === news.id ? { ...each, ...news } : each));
    this.tournaments.set(isKnown ? updated : [news, ...known]);
  }

  async #poll(count) {
    const fetchGame = async (id) => this.hear({ game: await get(`games/${id}/`) });
    const playing = this.games.get()[this.#table?.id];
    if (playing) await fetchGame(playing.id);
    // The rest changes seldom, and least of all during a tournament's game.
    if (count % (playing?.tournament ? 10 : 2)) return;
    const known = Object.keys(this.games.get());
    const { games } = await get("me/");
    const changed = [...games, ...known].filter((id) => games.includes(id) !== known.includes(id));
    for (const id of changed) await fetchGame(id);
    this.tournaments.set(await list("tournaments/"));
  }
}
