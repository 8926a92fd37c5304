// The pupil's stream, which goes on across a lost connection and a renewed token.
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import type { Connection, Schemas } from "./connection.js";

type Event = Schemas["MyStreamEvent"];

// The server sends a heartbeat every 15 s, so a longer silence is a lost connection.
const SILENCE_MS = 20_000;

/** Each connection begins with how things stand, so nothing is missed between two. */
export async function* follow(connection: Connection): AsyncGenerator<Event | "connected"> {
  for (;;) {
    // This waits for the server, and renews the token if that is why the stream ended.
    await connection.send(() => connection.api.GET("/api/v1/me/"));
    try {
      yield* read(connection);
    } catch {
      console.log("Lost the stream. Connecting again.");
    }
    await sleep(500 + Math.random() * 500);
  }
}

async function* read(connection: Connection): AsyncGenerator<Event | "connected"> {
  const line = new AbortController();
  const watchdog = setTimeout(() => line.abort(), SILENCE_MS);
  const events: Event[] = [];
  const parser = createParser({
    onEvent: ({ event, data }) => {
      // A later release may add events.
      if (event === "game" || event === "tournament")
        events.push({ event, data: JSON.parse(data) });
    },
  });
  try {
    const { ok, body } = await fetch(`${connection.origin}/api/v1/me/stream/`, {
      headers: { Authorization: connection.authorization },
      signal: line.signal,
    });
    if (!(ok && body)) return;
    yield "connected";
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      watchdog.refresh();
      parser.feed(text);
      yield* events.splice(0);
    }
  } finally {
    clearTimeout(watchdog);
    line.abort();
  }
}
