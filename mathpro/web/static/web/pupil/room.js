// The waiting room: what is next, games to go back to, and practice.
import { get, refreshMe } from "../lib/api.js";
import { useLoad, useStore } from "../lib/hooks.js";
import { gameName } from "../lib/presets.js";
import { isOver, listed, ordinal } from "../lib/words.js";
import { Title } from "../ui/widgets.js";
import { html, useEffect } from "../vendor/preact.js";
import { Practice } from "./practice.js";
import { TournamentCard, useCurrent } from "./tournaments.js";

const RECENT_GAMES = 5;

function GameLine({ game, me, children }) {
  const others = game.seats.filter((seat) => seat.player.id !== me.id);
  const company = others.length ? `with ${listed(others.map((seat) => seat.player.name))}` : "";
  return html`<div class="row spread line">
    <p><b>${gameName(game.rules)}</b> ${company}</p>${children}
  </div>`;
}

const seatOf = (game, me) => game.seats.find((seat) => seat.player.id === me.id);

function Open({ games, me }) {
  if (!games.length) return null;
  return html`<section class="card stack">
    <h2>Games waiting for you</h2>
    ${games.map(
      (game) => html`<${GameLine} key=${game.id} game=${game} me=${me}>
        <a class="button gold" href="#/game/${game.id}">Play</a>
      <//>`,
    )}
  </section>`;
}

function Recent({ me }) {
  const { data } = useLoad(() => get(`games/?status=finished&page_size=${RECENT_GAMES}`), []);
  if (!data?.results.length) return null;
  return html`<section class="card stack">
    <h2>Your last games</h2>
    ${data.results.map(
      (game) => html`<${GameLine} game=${game} me=${me}>
        <a class="button small" href="#/game/${game.id}">
          ${ordinal(seatOf(game, me).rank)} with ${seatOf(game, me).score}
        </a>
      <//>`,
    )}
  </section>`;
}

export function Room({ me, events }) {
  useEffect(() => {
    refreshMe().catch(() => {});
  }, []);
  const games = Object.values(useStore(events.games)).filter((game) => !seatOf(game, me).resigned);
  const { entries, reload } = useCurrent(events);
  const urgency = (entry) => (entry.status === "draft" ? 2 : Number(isOver(entry)));
  return html`<div class="row spread"><${Title}>Hello, ${me.name}!<//>
      <div class="row">
        ${entries.some(isOver) && html`<a class="button" href="#/tournaments">My tournaments</a>`}
        <a class="button gold" href="#/maths"><span aria-hidden="true">★\u00a0</span>My maths</a>
      </div>
    </div>
    ${[...entries]
      .sort((a, b) => urgency(a) - urgency(b))
      .map(
        (each) =>
          html`<${TournamentCard} key=${each.id} entry=${each} me=${me} reload=${reload} />`,
      )}
    <${Open} games=${games} me=${me} />
    <${Practice} me=${me} />
    <${Recent} me=${me} />`;
}
