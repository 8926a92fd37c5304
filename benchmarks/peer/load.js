// The load of benchmarks/moves.py, put on boardgame.io. Prints its figures as JSON.
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: pause } = require("node:timers/promises");
const { io } = require("socket.io-client");

const GAMES = 32;
const BATCHES = 2;
const origin = `http://127.0.0.1:${process.env.PORT}`;

async function lobby(route, fields) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(fields) };
  return (await fetch(`${origin}/games/pig/${route}`, request)).json();
}

class Table {
  seats = [];

  async open() {
    this.id = (await lobby("create", { numPlayers: 2 })).matchID;
    await this.sit("0");
    await this.sit("1");
    return this;
  }

  async sit(seat) {
    const joined = await lobby(`${this.id}/join`, { playerID: seat, playerName: `Seat ${seat}` });
    const socket = io(`${origin}/pig`, { forceNew: true, reconnection: false, transports: ["websocket"] });
    const synced = Promise.all([once(socket, "sync"), once(socket, "matchData")]);
    socket.emit("sync", this.id, seat, joined.playerCredentials, 2);
    const [[, info]] = await synced;
    this.state = info.state;
    this.seats.push({ socket, credentials: joined.playerCredentials });
    // The server stores a player's arrival after announcing it, and a join meanwhile would be lost.
    await pause(30);
  }

  async move() {
    const { G, ctx, _stateID: version } = this.state;
    const { socket, credentials } = this.seats[ctx.currentPlayer];
    const payload = { type: G.atRisk < 20 ? "roll" : "bank", args: [], playerID: ctx.currentPlayer, credentials };
    const answered = new Promise((resolve) => {
      socket.on("update", (_, state) => state._stateID > version && resolve(state));
    });
    socket.emit("update", { type: "MAKE_MOVE", payload }, version, this.id, ctx.currentPlayer);
    this.state = await answered;
    socket.off("update");
  }

  async playOut() {
    const times = [];
    while (!this.state.ctx.gameover) {
      const began = performance.now();
      await this.move();
      times.push(performance.now() - began);
    }
    return times;
  }
}

async function batch() {
  const tables = await Promise.all([...Array(GAMES)].map(() => new Table().open()));
  await pause(100);
  const began = performance.now();
  const times = (await Promise.all(tables.map((table) => table.playOut()))).flat();
  const seconds = (performance.now() - began) / 1000;
  for (const seat of tables.flatMap((table) => table.seats)) seat.socket.close();
  return { times, seconds };
}

(async () => {
  const env = { ...process.env, NODE_ENV: "production" };
  const server = fork(require.resolve("./serve.js"), { env, stdio: ["ignore", "ignore", "inherit", "ipc"] });
  process.once("exit", () => server.kill());
  pause(150_000).then(() => process.exit(1));
  await once(server, "message");

  const batches = [];
  while (batches.length < 2 * BATCHES) batches.push(await batch());
  const warm = batches.slice(BATCHES);
  const times = warm.flatMap((each) => each.times).sort((a, b) => a - b);
  const seconds = warm.reduce((sum, each) => sum + each.seconds, 0);
  const at = (share) => times[Math.floor(share * times.length)];
  console.log(JSON.stringify({ moves_per_s: times.length / seconds, p50_ms: at(0.5), p99_ms: at(0.99) }));
  process.exit(0);
})();
