// The projector's board. It needs no sign-in, and shows only aliases.
import { get } from "../lib/api.js";
import { follow } from "../lib/stream.js";
import { number } from "../lib/words.js";
import { Sample } from "../ui/dice.js";
import { Connection, Countdown, Loading, Trouble } from "../ui/widgets.js";
import { html, useEffect, useState } from "../vendor/preact.js";

const PLACES = 10;

function Now({ board: { status, current_round, next_round_at, tables_playing } }) {
  const words = { paused: "Paused", finished: "Final results", cancelled: "Cancelled" }[status];
  if (words) return html`<p class="now">${words}</p>`;
  if (next_round_at)
    return html`<p class="now">Round ${current_round + 1} in <${Countdown} to=${next_round_at} /></p>`;
  if (!tables_playing) return null;
  return html`<p class="now">
    <b>${tables_playing}</b> ${tables_playing === 1 ? "table" : "tables"} playing
  </p>`;
}

const Places = ({ title, rows, digits }) => html`<section aria-label=${title}>
  <h2>${title}</h2>
  <ol>${rows.slice(0, PLACES).map(
    (row) => html`<li>
      <span class="place" data-rank=${row.rank}>${row.rank}</span>
      <span class="name">${row.alias ?? row.name}</span>
      <b>${number(row.points, digits)}</b>
    </li>`,
  )}</ol>
</section>`;

function Waiting({ board }) {
  const isHereOnly = /^(localhost|127\.|\[::1\])/.test(location.host);
  return html`<div class="waiting">
    <${Sample} of="black 8, green 9, red 10" look="hero" />
    <p>${board.current_round ? "The first scores are on their way" : "Get your card ready"}</p>
    ${!isHereOnly && html`<p>Sign in at <b>${location.host}</b></p>`}
  </div>`;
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
  if (!board) return html`<${Connection} /><${Loading} />`;
  const { name, current_round, rounds, standings, class_standings } = board;
  return html`<${Connection} /><main class="hall">
    <header>
      <div>
        <h1>${name}</h1>
        <p class="round">${current_round ? `Round ${current_round} of ${rounds}` : "Starting soon"}</p>
      </div>
      <${Now} board=${board} />
    </header>
    ${board.notice && html`<p class="round" role="status">${board.notice}</p>`}
    ${
      standings.some((row) => row.points > 0) || board.status === "finished"
        ? html`<div class="lists">
            <${Places} title="Top players" rows=${standings} />
            ${class_standings.length > 1 && html`<${Places} title="Classes, on average" rows=${class_standings} digits=${1} />`}
          </div>`
        : html`<${Waiting} board=${board} />`
    }
  </main>`;
}
