// A pupil's games: those that wait for them, and all that they have played.
import { gameName } from "../lib/presets.js";
import { when } from "../lib/times.js";
import { listed, ordinal } from "../lib/words.js";
import { Paged, Title } from "../ui/widgets.js";
import { html } from "../vendor/preact.js";

export const seatOf = (game, me) => game.seats.find((seat) => seat.player.id === me.id);

function GameLine({ game, me, children }) {
  const others = game.seats.filter((seat) => seat.player.id !== me.id);
  const company = others.length ? `with ${listed(others.map((seat) => seat.player.name))}` : "";
  return html`<div class="row spread line">
    <p><b>${gameName(game.rules)}</b> ${company}<br /><small>${when(game.created_at)}</small></p>
    ${children}
  </div>`;
}

export function OpenGames({ games, me }) {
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

function result(game, { rank, score, resigned }) {
  if (resigned) return `Left with ${score}`;
  return game.seats.length > 1 ? `${ordinal(rank)} with ${score}` : `Scored ${score}`;
}

export function PastGames({ me }) {
  const line = (game) => html`<${GameLine} key=${game.id} game=${game} me=${me}>
    <a class="button small" href="#/game/${game.id}">${result(game, seatOf(game, me))}</a>
  <//>`;
  return html`<div class="row spread"><${Title}>My games<//>
      <a class="button" href="#/">Back to the games</a>
    </div>
    <section class="card stack"><${Paged} path="games/?status=finished&page_size=20">
      ${(games) => (games.length ? games.map(line) : html`<p>You have not finished a game yet.</p>`)}
    <//></section>`;
}
