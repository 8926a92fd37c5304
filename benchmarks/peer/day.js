// The load of benchmarks/day.py, put on boardgame.io. It has no tournaments, so all of a round's
// tables are seated before any move is timed, and nothing counts standings.
const { pause, report, Table } = require("./tables.js");

const [TABLES, SEATS, ROUNDS, MOVES, THINK_SECONDS] = "TABLES SEATS ROUNDS MOVES THINK_SECONDS"
  .split(" ")
  .map((name) => Number(process.env[name]));
const SEATED_AT_ONCE = 25;

async function round(count, moves, think) {
  const tables = [...Array(count)].map(() => new Table());
  for (let first = 0; first < count; first += SEATED_AT_ONCE)
    await Promise.all(tables.slice(first, first + SEATED_AT_ONCE).map((each) => each.open(SEATS, moves)));
  await pause(1000);
  const times = await Promise.all(tables.map((table) => table.playOut(think)));
  for (const table of tables) table.close();
  return times.flat();
}

async function load() {
  // Node compiles what it has run often, and a real server would be warm.
  await round(SEATED_AT_ONCE, 40);
  const think = () => 1000 * THINK_SECONDS * (0.5 + Math.random());
  const times = [];
  while (times.length < ROUNDS) times.push(await round(TABLES, MOVES, think));
  return { times: times.flat() };
}

report(load, { limitSeconds: 1800 });
