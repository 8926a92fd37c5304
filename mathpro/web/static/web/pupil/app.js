// A pupil's screens: the waiting room, the table, a game's record, their games, maths and tournaments.
import { get } from "../lib/api.js";
import { go, route, useFreshMe, useLoad, useStore } from "../lib/hooks.js";
import { isOver } from "../lib/words.js";
import { Playback } from "../play/playback.js";
import { Record } from "../play/record.js";
import { Table } from "../play/table.js";
import { Connection, TopBar, Trouble } from "../ui/widgets.js";
import { html, useEffect, useMemo } from "../vendor/preact.js";
import { PupilEvents } from "./events.js";
import { PastGames } from "./games.js";
import { MyMaths } from "./maths.js";
import { Room } from "./room.js";
import { NextUp, PastTournaments, Standing, useCurrent } from "./tournaments.js";

const Home = () => html`<a class="button primary big" href="#/">Back to the games</a>`;

function AfterGame({ id, me, events }) {
  const { entries, reload } = useCurrent(events);
  const entry = entries.find((each) => each.id === id);
  if (!entry) return null;
  return html`<div class="note stack tight">
    <${NextUp} entry=${entry} me=${me} reload=${reload} />
    ${isOver(entry) && html`<${Standing} entry=${entry} />`}
  </div>`;
}

function Game({ id, me, events }) {
  const playback = useMemo(() => new Playback(), []);
  useEffect(() => {
    const stop = events.forward(id, playback);
    return () => {
      stop();
      playback.close();
    };
  }, []);
  const { data, error } = useLoad(async () => {
    const game = await get(`games/${id}/`);
    events.receive({ game });
    return game;
  }, [id]);
  if (error) return html`<${Trouble} error=${error} /><${Home} />`;
  return html`<${Table} playback=${playback} me=${me}>
    ${data?.tournament && html`<${AfterGame} id=${data.tournament} me=${me} events=${events} />`}
    <${Home} />
    <a href="#/maths">See my maths</a>
  <//>`;
}

/**
 * Open each new tournament game by itself, because its clock is running. Only once, so that
 * the pupil can still leave the page.
 */
function openTournamentGames(events, me) {
  const opened = new Set();
  return events.games.watch((games) => {
    const open = games[route.get().path[1]];
    if (open?.tournament) opened.add(open.id);
    if (open?.tournament && open.status === "playing") return;
    for (const { id, tournament, seats } of Object.values(games)) {
      const hasLeft = seats.some((seat) => seat.player.id === me.id && seat.resigned);
      if (!tournament || hasLeft || opened.has(id)) continue;
      opened.add(id);
      go("game", id);
    }
  });
}

export function App({ me }) {
  const events = useMemo(() => new PupilEvents(), []);
  useEffect(() => openTournamentGames(events, me), []);
  useEffect(() => events.start(), []);
  const [screen, id] = useStore(route).path;
  useFreshMe(`${screen}/${id}`);

  function body() {
    if (screen === "game") return html`<${Game} id=${id} me=${me} events=${events} />`;
    if (screen === "maths") return html`<${MyMaths} me=${me} />`;
    if (screen === "games") return html`<${PastGames} me=${me} />`;
    if (screen === "tournaments") return html`<${PastTournaments} />`;
    if (screen !== "record") return html`<${Room} me=${me} events=${events} />`;
    return html`<${Record} id=${id}
      actions=${() => html`<a class="button" href="#/game/${id}">Back to the game</a>`} />`;
  }

  return html`<${Connection} /><${TopBar} />
    <main class="stack" key="${screen}/${id}">${body()}</main>`;
}
