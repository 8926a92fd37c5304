// The waiting room: what is next, games to go back to, and practice.
import { get, patch, refreshMe } from "../lib/api.js";
import { useLoad, useStore } from "../lib/hooks.js";
import { gameName } from "../lib/presets.js";
import { count, ending, isOver, listed, ordinal } from "../lib/words.js";
import { Action, Countdown, Title } from "../ui/widgets.js";
import { html, useEffect } from "../vendor/preact.js";
import { Practice } from "./practice.js";

const RECENT_GAMES = 5;
// No event is sent when a teacher marks a pupil absent, so the pupil's entry is polled.
const REGISTER_MS = 30_000;

export function NextUp({ tournament }) {
  const { status, current_round, next_round_at } = tournament;
  if (status === "paused") return html`<p>Paused. Wait for your teacher.</p>`;
  if (isOver(tournament)) return html`<p>The tournament is over. Thank you for playing!</p>`;
  if (next_round_at)
    return html`<p>Round ${current_round + 1} starts in <${Countdown} to=${next_round_at} /></p>`;
  if (status === "draft") return html`<p>Your game will open here when your teacher starts.</p>`;
  return html`<p>Round ${current_round || 1} is being played. Any new game will open by itself.</p>`;
}

function TournamentCard({ tournament, me }) {
  const { id, name, rules, status, current_round, rounds, next_round_at } = tournament;
  const entry = `tournaments/${id}/entrants/${me.id}/`;
  const moment = [id, status, current_round, next_round_at];
  const entrant = useLoad(() => get(entry), moment, isOver(tournament) ? 0 : REGISTER_MS);
  const place = useLoad(() => get(`tournaments/${id}/standings/?player=${me.id}`), moment);
  const standing = place.data?.results.find(({ player }) => player.id === me.id);
  const isAway = !isOver(tournament) && entrant.data?.status === "absent";
  const comeBack = () => patch(entry, { status: "active" }).then(entrant.reload);

  function whatIsNext() {
    if (entrant.data?.status === "withdrawn")
      return html`<p>You are not playing any more rounds.</p>`;
    if (!isAway) return html`<${NextUp} tournament=${tournament} />`;
    return html`<p>You are marked as away, so you will not get a game.</p>
      <${Action} class="gold big" onClick=${comeBack}>I'm here!<//>`;
  }

  return html`<section class="card tournament stack tight">
    <p class="eyebrow">Tournament${current_round > 0 && ` · round ${current_round} of ${rounds}`}</p>
    <h2>${name}</h2>
    ${rules && html`<p class="soft">${gameName(rules)} · ${ending(rules)}</p>`}
    ${whatIsNext()}
    ${
      standing?.games > 0 &&
      html`<p>You ${isOver(tournament) ? "came" : "are"} <b>${ordinal(standing.rank)}</b>${" "}
        with ${count(standing.points, "point")}.</p>`
    }
    <p class="soft">On the big screen, you are <b>${me.alias}</b>.</p>
  </section>`;
}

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
  const tournaments = useStore(events.tournaments).filter(({ status }) => status !== "cancelled");
  const coming = tournaments.filter((each) => !isOver(each));
  const shown = coming.length ? coming : tournaments.slice(0, 1);
  return html`<div class="row spread"><${Title}>Hello, ${me.name}!<//>
      <a class="button gold" href="#/maths"><span aria-hidden="true">★\u00a0</span>My maths</a>
    </div>
    ${shown.map((each) => html`<${TournamentCard} key=${each.id} tournament=${each} me=${me} />`)}
    <${Open} games=${games} me=${me} />
    <${Practice} me=${me} />
    <${Recent} me=${me} />`;
}
