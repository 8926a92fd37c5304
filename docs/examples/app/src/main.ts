// A pupil's app: it signs in, plays their tournament, and shows their place.
// Usage: node dist/main.js SERVER [CODE]. The code is needed only the first time.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Connection, Refused, type Schemas } from "./connection.js";
import { follow } from "./stream.js";
import { playTurn } from "./table.js";

// On a phone, this belongs in the keychain.
const TOKEN_FILE = "refresh-token";

const [origin = "http://127.0.0.1:8000", code] = process.argv.slice(2);
const connection = new Connection(
  origin,
  existsSync(TOKEN_FILE) ? readFileSync(TOKEN_FILE, "utf8") : "",
  (token) => writeFileSync(TOKEN_FILE, token, { mode: 0o600 }),
);
const { api } = connection;

async function currentTournaments() {
  const params = { query: { current: true } };
  return (await connection.send(() => api.GET("/api/v1/me/tournaments/", { params }))).results;
}

/** In the open format, a pupil asks for each game. The key is made once, outside the repeats. */
function startGame(id: string) {
  const params = { path: { id }, header: { "Idempotency-Key": randomUUID() } };
  return connection.send(() => api.POST("/api/v1/tournaments/{id}/games/", { params }));
}

async function playThrough(me: Schemas["PupilMe"], id: string) {
  const versions = new Map<string, number>();
  for await (const news of follow(connection)) {
    if (news !== "connected" && news.event === "game" && news.data.game?.turn) {
      // The events of this app's own moves come after their answers, and are out of date.
      const { game } = news.data;
      if (game.tournament === id && game.version >= (versions.get(game.id) ?? 0)) {
        versions.set(game.id, (await playTurn(connection, me, game)).version);
      }
      continue;
    }
    const entry = (await currentTournaments()).find((each) => each.id === id);
    if (!entry || entry.status === "finished" || entry.status === "cancelled") return entry;
    if (entry.next === "can_start") await startGame(id);
  }
}

try {
  await (code ? connection.signIn(code) : connection.renew());
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  console.log(code ? error.message : "Give the code on your card.");
  process.exit(1);
}
const me = await connection.send(() => api.GET("/api/v1/me/"));
if (me.role !== "player") throw new Error("This app is for pupils.");
console.log(`Hello, ${me.name}!`);

const entries = await currentTournaments();
const coming = entries.find(({ ended_at }) => !ended_at);
if (coming) console.log(`You are in ${coming.name}.`);
const result = coming ? await playThrough(me, coming.id) : entries[0];
console.log(
  result?.rank
    ? `${result.name}: you are number ${result.rank} of ${result.of}, with ${result.points} points.`
    : "You have no result yet.",
);

const params = { path: { id: me.id } };
const { sums } = await connection.send(() => api.GET("/api/v1/players/{id}/progress/", { params }));
console.log(`You have got ${sums.correct} of ${sums.answered} sums right.`);
