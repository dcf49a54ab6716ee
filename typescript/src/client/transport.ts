/** Makes any route's call, and turns whatever goes wrong on the way into a `Problem`. */

import { createParser } from "eventsource-parser";
import createClient, { createQuerySerializer } from "openapi-fetch";

import { Problem, Unreachable } from "./problem.js";
import type { Abortable, Answer, InitArgument, Method, Route, Schemas } from "./routes.js";

const JSON_TYPE = "application/json";
const EVENTS_TYPE = "text/event-stream";
const PROBLEM_TYPE = "application/problem+json";
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface ClientOptions {
  /** The gateway. In Node the default is `HEARTKEEP_URL`. */
  url?: string | undefined;
  /** The operator's key or a user token. In Node the default is `HEARTKEEP_API_KEY`. */
  apiKey?: string | undefined;
  /** How long the gateway may be silent during a call; 120 by default. */
  timeoutSeconds?: number | undefined;
  fetch?: typeof fetch | undefined;
}

export interface ServerEvent {
  event?: string | undefined;
  id?: string | undefined;
  data: string;
}

interface AnyInit extends Abortable {
  params?: { path?: Record<string, unknown> };
}

type AnyRoute = Record<string, Record<Method, { parameters: object; responses: Record<number, never> }>>;

export class Transport {
  readonly #url: string;
  readonly #timeoutSeconds: number;
  readonly #fetch: typeof fetch;
  readonly #http;

  constructor(options: ClientOptions = {}) {
    const env = (globalThis as { process?: { env?: Record<string, string> } }).process?.env ?? {};
    const key = options.apiKey || env.HEARTKEEP_API_KEY;
    const serialize = createQuerySerializer();
    this.#url = options.url || env.HEARTKEEP_URL || `http://127.0.0.1:${env.HEARTKEEP_PORT || 8080}`;
    this.#timeoutSeconds = options.timeoutSeconds ?? 120;
    this.#fetch = options.fetch ?? ((...call) => fetch(...call));
    this.#http = createClient<AnyRoute>({
      baseUrl: this.#url,
      headers: key ? { Authorization: `Bearer ${key}` } : {},
      // Through JSON, as a body goes, or a `Date` would be dropped.
      querySerializer: (query) => serialize(JSON.parse(JSON.stringify(query))),
    });
  }

  /** Call any route, and give its JSON. */
  async request<M extends Method, P extends Route<M>>(
    method: M,
    path: P,
    ...[init]: InitArgument<M, P>
  ): Promise<Answer<M, P>> {
    let text = "";
    for await (const chunk of this.#read(method, path, init as AnyInit, JSON_TYPE)) text += chunk;
    return this.parse(text || "null");
  }

  /** Call any route that answers with server-sent events. Leaving the loop closes the connection. */
  async *subscribe<M extends Method, P extends Route<M>>(
    method: M,
    path: P,
    ...[init]: InitArgument<M, P>
  ): AsyncGenerator<ServerEvent, void> {
    const parsed: ServerEvent[] = [];
    const parser = createParser({ onEvent: (event) => parsed.push(event) });
    for await (const chunk of this.#read(method, path, init as AnyInit, EVENTS_TYPE)) {
      parser.feed(chunk);
      yield* parsed.splice(0);
    }
  }

  protected parse<Value>(json: string): Value {
    try {
      return JSON.parse(json);
    } catch {
      throw this.#notAGateway("with broken JSON");
    }
  }

  protected endedEarly(): Unreachable {
    return new Unreachable(`the answer of ${this.#url} ended early`);
  }

  async *#read(method: Method, path: string, init: AnyInit = {}, expected: string): AsyncGenerator<string, void> {
    requireIds(path, init.params?.path);
    const hangUp = new AbortController();
    const signal = AbortSignal.any(init.signal ? [hangUp.signal, init.signal] : [hangUp.signal]);
    const send = this.#fetch;
    try {
      const calling = this.#http.request(method, path, {
        ...init,
        parseAs: "stream",
        // Given to `fetch` itself: Node stops following a `Request`'s signal once that object is collected.
        fetch: (request: Request) => send(request, { signal }),
      } as never);
      const { error, response } = await this.#inTime(calling, hangUp, init);
      const type = response.headers.get("Content-Type")?.split(";")[0];
      if (type === PROBLEM_TYPE && isProblem(error)) throw new Problem(error);
      if (response.status === 204) return;
      if (!response.ok || type !== expected || !response.body) throw this.#notAGateway(`${response.status}, ${type}`);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (;;) {
        const { done, value } = await this.#inTime(reader.read(), hangUp, init);
        if (done) return;
        yield value;
      }
    } finally {
      hangUp.abort();
    }
  }

  async #inTime<Value>(waiting: Promise<Value>, hangUp: AbortController, { signal }: Abortable): Promise<Value> {
    const timer = setTimeout(() => hangUp.abort(), Math.min(this.#timeoutSeconds * 1000, LONGEST_TIMER_MS));
    try {
      return await waiting;
    } catch (cause) {
      signal?.throwIfAborted();
      const why = hangUp.signal.aborted ? `silent for ${this.#timeoutSeconds} s` : String(cause);
      throw new Unreachable(`cannot reach Heartkeep at ${this.#url} (${why})`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  #notAGateway(answer: string): Problem {
    return new Problem({ status: 502, detail: `${this.#url} answered ${answer}; is that a Heartkeep gateway?` });
  }
}

/** `fetch` takes `..` as a step up the path even when it is escaped, so such an id would reach another route. */
function requireIds(path: string, ids: Record<string, unknown> = {}): void {
  for (const [, name = ""] of path.matchAll(/\{(\w+)\}/g)) {
    if (/^\.*$/.test(String(ids[name] ?? ""))) {
      throw new Problem({ status: 422, detail: `${name}: must not be missing, empty or only dots` });
    }
  }
}

function isProblem(body: unknown): body is Schemas["Problem"] {
  return typeof body === "object" && body !== null && "status" in body && "detail" in body;
}
