// How long a tournament will take: a likely time from children's pace, and a limit from the clocks.
import { list } from "../lib/api.js";
import { useLoad } from "../lib/hooks.js";
import { presetOf } from "../lib/presets.js";
import { count } from "../lib/words.js";
import { html } from "../vendor/preact.js";

// A round lasts as long as its slowest table, which is taken to be this much slower than usual.
const SLOWEST_TABLE = 1.3;
// A guess at what answering adds to a turn.
const SUMS_SECONDS = { off: 0, dice: 15, all: 35 };

function length(seconds) {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  if (minutes < 120) return count(minutes, "minute");
  return minutes < 2880
    ? count(Math.round(minutes / 60), "hour")
    : count(Math.round(minutes / 1440), "day");
}

/** `{likely, most}` in words. `likely` is null with no known pace, and `most` with no clock. */
function durations(settings, format, entrants, rounds) {
  const { rules, table_size, turn_seconds, round_seconds, break_seconds, sums } = settings;
  const seats = format.table_size ?? Math.min(table_size, entrants || table_size);
  const turns = seats * rules.turns;
  // Each sum adds to the turn's clock, and a turn can have any number of them.
  const turnLimit = sums === "off" ? turn_seconds : null;
  const limit = Math.min(turns * (turnLimit ?? Infinity), round_seconds ?? Infinity);
  const pace = presetOf(rules)?.usual_turn_seconds + SUMS_SECONDS[sums];
  const whole = (round) => length(rounds * round + (rounds - 1) * break_seconds);
  return {
    likely: pace ? whole(Math.min(turns * pace * SLOWEST_TABLE, limit)) : null,
    most: limit < Infinity ? whole(limit) : null,
  };
}

/** `format` is the row of `formats/` for `settings.format`. */
export function Estimate({ settings, format, entrants }) {
  const isCounted = format.rounds !== null;
  const { data, error } = useLoad(
    async () => isCounted && list(`formats/?entrants=${entrants}`),
    [isCounted, entrants],
  );
  const pupils = count(entrants, "pupil");
  if (isCounted && !data) {
    const words = error ? "the rounds could not be counted." : "counting the rounds…";
    return html`<p class="note" role="status">${pupils}: ${words}</p>`;
  }
  const { rounds } = isCounted ? data.find((each) => each.format === format.format) : settings;
  const { likely, most } = durations(settings, format, entrants, rounds);
  return html`<p class="note" role="status">
    ${pupils}, ${count(rounds ?? 0, "round")}${likely && html`: <b>about ${likely}</b>`}.
    ${most && ` The clocks allow ${most}${format.replays_draws ? ", plus replayed draws" : " at most"}.`}
    ${!most && settings.turn_seconds && " Sums add to the clock. To be sure of ending in time, set the minutes for a round."}
  </p>`;
}
