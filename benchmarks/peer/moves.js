// The load of benchmarks/moves.py, put on boardgame.io.
const { pause, report, Table } = require("./tables.js");

const GAMES = 32;
const MOVES = 60;
const BATCHES = 2;

async function batch() {
  const tables = await Promise.all([...Array(GAMES)].map(() => new Table().open(2, MOVES)));
  await pause(100);
  const began = performance.now();
  const times = (await Promise.all(tables.map((table) => table.playOut()))).flat();
  const seconds = (performance.now() - began) / 1000;
  for (const table of tables) table.close();
  return { times, seconds };
}

async function load() {
  const batches = [];
  while (batches.length < 2 * BATCHES) batches.push(await batch());
  const warm = batches.slice(BATCHES);
  const times = warm.flatMap((each) => each.times);
  return { times, moves_per_s: times.length / warm.reduce((sum, each) => sum + each.seconds, 0) };
}

report(load, { limitSeconds: 150 });
