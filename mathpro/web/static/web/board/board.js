// The projector's board. It needs no sign-in, and shows only aliases.
import { get } from "../lib/api.js";
import { follow } from "../lib/stream.js";
import { when } from "../lib/times.js";
import { apart, isOver, isUnderWay } from "../lib/words.js";
import { Bracket } from "../ui/bracket.js";
import { Sample } from "../ui/dice.js";
import { Connection, Countdown, Loading, Trouble } from "../ui/widgets.js";
import { html, useEffect, useState } from "../vendor/preact.js";

const PLACES = 10;
const PAGE_MS = 12_000;
const LONG_NAME = 24;

function Now({ of: { status, current_round, next_round_at, tables_playing }, isWhole }) {
  const words = { paused: "Paused", finished: "Final results", cancelled: "Cancelled" }[status];
  if (words) return html`<p class="now">${words}</p>`;
  if (next_round_at) {
    const next = isWhole ? "Next games" : `Round ${current_round + 1}`;
    return html`<p class="now">${status === "draft" ? "Starts" : next} in <${Countdown} to=${next_round_at} /></p>`;
  }
  if (!tables_playing) return null;
  return html`<p class="now">
    <b>${tables_playing}</b> ${tables_playing === 1 ? "table" : "tables"} playing
  </p>`;
}

function Places({ title, rows }) {
  const shown = rows.slice(0, PLACES);
  const written = apart(shown.map((row) => row.points));
  return html`<section aria-label=${title}>
    <h2>${title}</h2>
    <ol class="places">${shown.map(
      (row) => html`<li>
        <span class="place" data-rank=${row.rank}>${row.rank}</span>
        <span class="name">${row.alias ?? row.name}</span>
        <b>${written(row.points)}</b>
      </li>`,
    )}</ol>
  </section>`;
}

function Waiting({ of: { status, current_round } }) {
  const isHereOnly = /^(localhost|127\.|\[::1\])/.test(location.host);
  const words = current_round ? "The first scores are on their way" : "Get your card ready";
  return html`<div class="waiting">
    <${Sample} of="black 8, green 9, red 10" look="hero" />
    <p>${status === "cancelled" ? "This was called off" : words}</p>
    ${!isHereOnly && status !== "cancelled" && html`<p>Sign in at <b>${location.host}</b></p>`}
  </div>`;
}

function stageOf(tournament) {
  const { status, current_round, rounds, is_self_paced, ends_at } = tournament;
  if (status === "draft")
    return tournament.next_round_at || tournament.notice ? "" : "Starting soon";
  if (is_self_paced) return isOver(tournament) ? "" : `Open until ${when(ends_at)}`;
  return current_round ? `Round ${current_round} of ${rounds}` : "";
}

/** A tournament is one page. A competition has each division's games, and its table over several. */
function pagesOf(board) {
  const games = (of, division) => ({ ...of, of, division, stage: stageOf(of) });
  if (!board.divisions) return [games(board)];
  // While this week is being played, the next games are not a week away.
  const isLive = board.divisions.some(({ tournament }) => tournament && isUnderWay(tournament));
  const whole = {
    of: isLive ? { ...board, next_round_at: null } : board,
    isWhole: true,
    standings: [],
  };
  const pages = board.divisions.flatMap(({ name, tournament, tournament_count, standings }) => [
    tournament && (isUnderWay(tournament) || tournament_count === 1) && games(tournament, name),
    tournament_count > 1 &&
      standings.length > 0 && { ...whole, division: name, standings, title: "League table" },
  ]);
  return pages.some(Boolean) ? pages.filter(Boolean) : [whole];
}

function Hall({ board }) {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((last) => last + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const pages = pagesOf(board);
  const page = pages[turn % pages.length];
  const { of, division, stage, standings, bracket, title = "Top players" } = page;
  const classes = board.class_standings;

  function body() {
    // A knockout that finished early has an unfinished bracket, so its places are the result.
    if (bracket?.rounds.length && (bracket.champion || of.status !== "finished"))
      return html`<${Bracket} bracket=${bracket} />`;
    if (!standings.some((row) => row.points > 0) && of.status !== "finished")
      return html`<${Waiting} of=${of} />`;
    return html`<div class="lists">
      <${Places} title=${title} rows=${standings} />
      ${classes.length > 1 && html`<${Places} title="Classes, on average" rows=${classes} />`}
    </div>`;
  }

  return html`<main class="hall">
    <${Connection} />
    <header>
      <div>
        <h1 class=${board.name.length > LONG_NAME ? "long" : ""}>${board.name}</h1>
        <p class="round"><span class="name">${division}</span>${division && stage && " · "}${stage}</p>
      </div>
      <${Now} ...${page} />
    </header>
    ${of.notice && html`<p class="notice" role="status">${of.notice}</p>`}
    ${body()}
  </main>`;
}

export function App({ boardKey }) {
  const [board, setBoard] = useState(null);
  const [error, setError] = useState(null);
  useEffect(() => {
    const path = `boards/${boardKey}/`;
    const stop = follow(`${path}stream/`, {
      onEvent: (name, body) => name === "standings" && setBoard(body),
      poll: () =>
        get(path).then(setBoard, (problem) => {
          if (problem.status !== 404) return;
          setError(new Error("There is no board at this address. Ask for its link again."));
          stop();
        }),
    });
    return stop;
  }, [boardKey]);

  if (error) return html`<main class="door"><${Trouble} error=${error} /></main>`;
  return board ? html`<${Hall} board=${board} />` : html`<${Connection} /><${Loading} />`;
}
