// How long a tournament will take. The pace is a guess at children's; the limit is the clocks'.
import { count } from "../lib/words.js";

const TURN_SECONDS = { climbup: 15, rummyup: 40 };
// A round lasts as long as its slowest table.
const SLOWEST_TABLE = 1.3;

function roundsOf({ format, rounds }, entrants) {
  if (format === "knockout") return Math.ceil(Math.log2(Math.max(entrants, 2)));
  if (format === "round_robin") return Math.max(1, entrants - 1 + (entrants % 2));
  return rounds;
}

function length(seconds) {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  if (minutes < 120) return count(minutes, "minute");
  return minutes < 2880
    ? count(Math.round(minutes / 60), "hour")
    : count(Math.round(minutes / 1440), "day");
}

/** `{rounds, likely, most}`, where `most` is null if no clock bounds it. */
export function estimate(settings, entrants) {
  const { rules, format, table_size, turn_seconds, round_seconds, break_seconds } = settings;
  const rounds = roundsOf(settings, entrants);
  const seats = format === "points" ? Math.min(table_size, entrants || table_size) : 2;
  const turns = seats * rules.turns;
  const limit = Math.min(turns * (turn_seconds ?? Infinity), round_seconds ?? Infinity);
  const usual = Math.min(turns * TURN_SECONDS[rules.game] * SLOWEST_TABLE, limit);
  const whole = (round) => length(rounds * round + (rounds - 1) * break_seconds);
  return { rounds, likely: whole(usual), most: limit < Infinity ? whole(limit) : null };
}
