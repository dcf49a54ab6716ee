/** The common calls. Options and answers have the API's own field names. */

import { Problem } from "./problem.js";
import type { Abortable, Answer, Body, Event, Query, Turn } from "./routes.js";
import { Transport } from "./transport.js";

export type TurnOptions = Omit<Body<"post", "/api/turns">, "message">;

type ImportFile = string | Blob | ArrayBuffer | ArrayBufferView;
type ImportOptions = Omit<Query<"post", "/api/import">, "wait">;
type ImportJob = Answer<"get", "/api/import/{job_id}">;
type MemoryOptions = Omit<Body<"post", "/api/users/{user_id}/memories">, "text">;

export class Operations extends Transport {
  /** Take one turn. The same `request_id` again gives the same turn, so a retry is safe. */
  async chat(message: string, options: TurnOptions = {}): Promise<Turn> {
    // Streamed, since its keep-alives let a slow model outlast the timeout.
    return this.turnOf(this.stream(message, options));
  }

  /** Take one turn, yielding pieces of the reply and then the `Turn`, whose `response` is the truth. */
  async *stream(message: string, { signal, ...said }: TurnOptions = {}): AsyncGenerator<string | Turn, void> {
    const body = { ...said, message, stream: true };
    for await (const { event, data } of this.subscribe("post", "/api/chat", { body, signal })) {
      if (event === "error") throw new Problem(this.parse(data));
      if (event === "token") yield this.parse<{ text: string }>(data).text;
      if (event === "turn") return yield this.parse<Turn>(data);
    }
    throw this.endedEarly();
  }

  /** All of a turn but its reply, with what the app's own model needs to write one. */
  beginTurn(message: string, { signal, ...said }: TurnOptions = {}) {
    return this.request("post", "/api/turns", { body: { ...said, message }, signal });
  }

  /** Check and store the app's reply. It is `guided` if its writer had the turn's `context` or `messages`. */
  finishTurn(
    turn_id: string,
    text: string,
    { signal, ...rest }: Omit<Body<"put", "/api/turns/{turn_id}/reply">, "text"> = {},
  ) {
    const init = { params: { path: { turn_id } }, body: { ...rest, text }, signal };
    return this.request("put", "/api/turns/{turn_id}/reply", init);
  }

  feedback(turn_id: string, { signal, ...rest }: Omit<Body<"post", "/api/feedback">, "turn_id">) {
    return this.request("post", "/api/feedback", { body: { ...rest, turn_id }, signal });
  }

  /** The user's settings, after changing any that are given. */
  settings(user_id: string, { signal, ...body }: Body<"patch", "/api/users/{user_id}"> = {}) {
    const init = { params: { path: { user_id } }, signal };
    return Object.keys(body).length
      ? this.request("patch", "/api/users/{user_id}", { ...init, body })
      : this.request("get", "/api/users/{user_id}", init);
  }

  /** A token that reaches this user's data and nothing else, to hand to a browser. */
  token(user_id: string, options: Body<"post", "/api/users/{user_id}/token"> = {}) {
    return this.request("post", "/api/users/{user_id}/token", withBody({ user_id }, options));
  }

  /** Ends every token made for this user so far. */
  endTokens(user_id: string, { signal }: Abortable = {}) {
    return this.request("delete", "/api/users/{user_id}/token", { params: { path: { user_id } }, signal });
  }

  /** The user's level of risk now, and their crisis lines whatever it is. */
  safety(user_id: string, { signal }: Abortable = {}) {
    return this.request("get", "/api/users/{user_id}/safety", { params: { path: { user_id } }, signal });
  }

  erase(user_id: string, { signal }: Abortable = {}) {
    return this.request("delete", "/api/users/{user_id}", { params: { path: { user_id } }, signal });
  }

  export(user_id: string, { signal }: Abortable = {}) {
    return this.request("get", "/api/users/{user_id}/export", { params: { path: { user_id } }, signal });
  }

  /** Import a file's content, and return once it is searchable. `user_id` gets the records that name no user. */
  importFile(content: ImportFile, options: ImportOptions = {}) {
    return this.#import(content, options, true);
  }

  /** Check the file and return; `importJob` then tells how far it has got. */
  startImport(content: ImportFile, options: ImportOptions = {}) {
    return this.#import(content, options, false) as Promise<ImportJob>;
  }

  importJob(job_id: string, { signal }: Abortable = {}) {
    return this.request("get", "/api/import/{job_id}", { params: { path: { job_id } }, signal });
  }

  openSession(user_id: string, options: Body<"post", "/api/users/{user_id}/sessions"> = {}) {
    return this.request("post", "/api/users/{user_id}/sessions", withBody({ user_id }, options));
  }

  sessions(user_id: string, options: Query<"get", "/api/users/{user_id}/sessions"> = {}) {
    return this.request("get", "/api/users/{user_id}/sessions", withQuery({ user_id }, options));
  }

  history(user_id: string, options: Query<"get", "/api/users/{user_id}/history"> = {}) {
    return this.request("get", "/api/users/{user_id}/history", withQuery({ user_id }, options));
  }

  memories(user_id: string, options: Query<"get", "/api/users/{user_id}/memories"> = {}) {
    return this.request("get", "/api/users/{user_id}/memories", withQuery({ user_id }, options));
  }

  search(user_id: string, q: string, options: Omit<Query<"get", "/api/users/{user_id}/memories/search">, "q"> = {}) {
    return this.request("get", "/api/users/{user_id}/memories/search", withQuery({ user_id }, { ...options, q }));
  }

  addMemory(
    user_id: string,
    text: string,
    { signal, character = null, ...rest }: MemoryOptions & Query<"post", "/api/users/{user_id}/memories"> = {},
  ) {
    const init = { params: { path: { user_id }, query: { character } }, body: { ...rest, text }, signal };
    return this.request("post", "/api/users/{user_id}/memories", init);
  }

  correctMemory(user_id: string, memory_id: string, text: string, options: MemoryOptions = {}) {
    const init = withBody({ user_id, memory_id }, { ...options, text });
    return this.request("patch", "/api/users/{user_id}/memories/{memory_id}", init);
  }

  forgetMemory(user_id: string, memory_id: string, { signal }: Abortable = {}) {
    const init = { params: { path: { user_id, memory_id } }, signal };
    return this.request("delete", "/api/users/{user_id}/memories/{memory_id}", init);
  }

  /** What a chat model is told of the user before any message. */
  briefing(user_id: string, options: Query<"get", "/api/users/{user_id}/briefing"> = {}) {
    return this.request("get", "/api/users/{user_id}/briefing", withQuery({ user_id }, options));
  }

  characters({ signal, ...query }: Query<"get", "/api/characters"> = {}) {
    return this.request("get", "/api/characters", { params: { query }, signal });
  }

  character(character_id: string, { signal }: Abortable = {}) {
    return this.request("get", "/api/characters/{character_id}", { params: { path: { character_id } }, signal });
  }

  /** `affect` is a character file's content, as YAML or as an object. */
  saveCharacter(
    character_id: string,
    name: string,
    options: Omit<Body<"put", "/api/characters/{character_id}">, "name"> = {},
  ) {
    return this.request("put", "/api/characters/{character_id}", withBody({ character_id }, { ...options, name }));
  }

  deleteCharacter(character_id: string, { signal }: Abortable = {}) {
    return this.request("delete", "/api/characters/{character_id}", { params: { path: { character_id } }, signal });
  }

  /** All of them, or those whose id starts with `q`. */
  users({ signal, ...query }: Query<"get", "/api/users"> = {}) {
    return this.request("get", "/api/users", { params: { query }, signal });
  }

  reviews({ signal, ...query }: Query<"get", "/api/reviews"> = {}) {
    return this.request("get", "/api/reviews", { params: { query }, signal });
  }

  review(review_id: string, { signal }: Abortable = {}) {
    return this.request("get", "/api/reviews/{review_id}", { params: { path: { review_id } }, signal });
  }

  /** The stored turns of the spell and around it. The look is logged. */
  reviewTurns(review_id: string, options: Query<"get", "/api/reviews/{review_id}/turns"> = {}) {
    return this.request("get", "/api/reviews/{review_id}/turns", withQuery({ review_id }, options));
  }

  /** Given the `detections` that the review had when it was read, it is refused if more have come since. */
  changeReview(review_id: string, change: Body<"patch", "/api/reviews/{review_id}">) {
    return this.request("patch", "/api/reviews/{review_id}", withBody({ review_id }, change));
  }

  /** By day in UTC, both ends included. By default, the 30 days up to today. */
  stats({ signal, ...query }: Query<"get", "/api/stats"> = {}) {
    return this.request("get", "/api/stats", { params: { query }, signal });
  }

  /** Each event with its id: from now, after an id, or after `0` for all that are kept. */
  async *events({ signal, ...query }: Query<"get", "/api/events"> = {}): AsyncGenerator<[string, Event], void> {
    for await (const { id = "", data } of this.subscribe("get", "/api/events", { params: { query }, signal })) {
      yield [id, this.parse(data)];
    }
  }

  protected async turnOf(pieces: AsyncIterable<string | Turn>): Promise<Turn> {
    for await (const piece of pieces) if (typeof piece !== "string") return piece;
    throw this.endedEarly();
  }

  #import(content: ImportFile, { signal, ...query }: ImportOptions, wait: boolean) {
    const file = { body: content as never, bodySerializer: (bytes: unknown) => bytes };
    const headers = { "Content-Type": "application/octet-stream" };
    return this.request("post", "/api/import", { ...file, params: { query: { ...query, wait } }, headers, signal });
  }
}

function withQuery<Path, Options extends Abortable>(path: Path, { signal, ...query }: Options) {
  return { params: { path, query }, signal };
}

function withBody<Path, Options extends Abortable>(path: Path, { signal, ...body }: Options) {
  return { params: { path }, body, signal };
}
