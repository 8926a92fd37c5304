// Calling the API: signing in, renewing the token, and repeating a request that got no answer.
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

export type Schemas = components["schemas"];
type Answer = { data?: unknown; error?: Schemas["Problem"]; response: Response };
type Success<A extends Answer> = A & { error?: undefined };
/** Some routes also offer CSV or HTML, which this app never asks for. */
type Json = "application/json" | "application/problem+json";

const ANSWER_MS = 12_000;
const MOST_TRIES = 60;
const PASSING: string[] = [
  "busy",
  "too_many_requests",
  "key_in_use",
] satisfies Schemas["ErrorCode"][];

export class Refused extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(problem.detail);
  }
}

export class Connection {
  readonly api;
  #token = "";
  #renewal?: Promise<void>;

  /** `keep` gets each new refresh token, which the device must store before anything else. */
  constructor(
    readonly origin: string,
    private refreshToken: string,
    private keep: (refreshToken: string) => void,
  ) {
    this.api = createClient<paths, Json>({
      baseUrl: origin,
      fetch: (request) => fetch(request, { signal: AbortSignal.timeout(ANSWER_MS) }),
    });
    this.api.use({
      onRequest: ({ request }) => request.headers.set("Authorization", this.authorization),
    });
  }

  get authorization() {
    return `Bearer ${this.#token}`;
  }

  async signIn(code: string) {
    const body = { code, remember: true };
    this.#hold(await persist(() => this.api.POST("/api/v1/auth/login/", { body })));
  }

  /** Requests that fail together share one renewal. */
  renew() {
    const body = { refresh_token: this.refreshToken };
    this.#renewal ??= persist(() => this.api.POST("/api/v1/auth/refresh/", { body }))
      .then((renewed) => {
        this.#hold(renewed);
        console.log("Renewed the sign-in.");
      })
      .finally(() => {
        this.#renewal = undefined;
      });
    return this.#renewal;
  }

  /** The request is sent again as it is, so it must be safe to repeat. */
  async send<A extends Answer>(request: () => Promise<A>) {
    const token = this.#token;
    try {
      return await persist(request);
    } catch (error) {
      if (!(error instanceof Refused && error.problem.code === "not_signed_in")) throw error;
      if (token === this.#token) await this.renew();
      return persist(request);
    }
  }

  #hold({ token, refresh_token }: Schemas["SignedIn"]) {
    this.refreshToken = refresh_token ?? "";
    this.keep(this.refreshToken);
    this.#token = token;
  }
}

/** By the status, since a 204 has no data. */
const succeeded = <A extends Answer>(answer: A): answer is Success<A> => answer.response.ok;

async function persist<A extends Answer>(request: () => Promise<A>): Promise<Success<A>["data"]> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const answer = await request().catch(() => undefined);
    if (answer && succeeded(answer)) return answer.data;
    // An error with no code comes from a proxy that cannot reach the server.
    if (answer?.error?.code && !PASSING.includes(answer.error.code))
      throw new Refused(answer.error);
    console.log("No answer yet. Trying again.");
    const seconds = Number(answer?.response.headers.get("Retry-After") ?? 0.5);
    await sleep(seconds * 1000 * (1 + Math.random()));
  }
  throw new Error("The server cannot be reached.");
}
