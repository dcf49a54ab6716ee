// The HTTP API. Paths are relative, so the page works under a proxy's prefix.

import { chosen, fallBack } from "./character.js";
import { identity } from "./identity.js";

const UNREACHABLE = { status: 0, detail: "Heartkeep can’t be reached. Check the connection and try again." };
const SILENT = { status: 0, detail: "Heartkeep isn’t answering. Try again in a moment." };
// A stream has a keep-alive every 15 s, so this much silence means that it is dead.
const PATIENCE_MS = 35_000;
/** For a large file, a whole history, or a model's words that are not streamed. */
export const SLOW = { patience: 10 * 60_000 };

const streams = new Set();

export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    this.status = body.status;
    this.body = body;
  }
}

/** Its signal aborts once `patience` has passed since it was last renewed. */
function deadline(patience) {
  const controller = new AbortController();
  let timer;
  const cancel = () => clearTimeout(timer);
  const renew = () => {
    cancel();
    timer = setTimeout(() => controller.abort(), patience);
  };
  renew();
  return { signal: controller.signal, renew, cancel };
}

/** `body` is a file, or an object to send as JSON. `read` makes the result of the response, within the deadline. */
async function exchange(method, path, body, options = {}) {
  const { who = identity(), patience = PATIENCE_MS, read = (response) => response.json() } = options;
  const { signal, cancel } = options.deadline ?? deadline(patience);
  const headers = { "Content-Type": "application/json", ...options.headers };
  if (who.credential) headers.Authorization = `Bearer ${who.credential}`;
  try {
    const content = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(path, { method, headers, signal, cache: "no-store", body: content });
    if (response.ok) return await read(response);
    const problem = await response.json().catch(() => ({}));
    throw new Problem({ detail: `The server answered ${response.status}.`, ...problem, status: response.status });
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(signal.aborted ? SILENT : UNREACHABLE);
  } finally {
    cancel();
  }
}

const whole = async (response) => new Response(await response.blob(), response);

/** One request as `who`, whose refusal is the caller's to deal with. */
export const send = (method, path, body, who) => exchange(method, path, body, { who, read: whole });

/** One request as the one who is signed in. */
export async function call(method, path, body, options) {
  try {
    return await exchange(method, path, body, options);
  } catch (problem) {
    if (problem.status === 401) document.dispatchEvent(new CustomEvent("unauthorised", { detail: problem }));
    throw explained(problem);
  }
}

/** The chosen character may be deleted while the page is open. */
function explained(problem) {
  if (problem.status === 404 && problem.message.startsWith("character:") && chosen()) {
    problem.message = fallBack();
    document.dispatchEvent(new CustomEvent("characterdeleted", { detail: problem }));
  }
  return problem;
}

/** A list in `query` repeats its name. */
export function get(path, query = {}, options = {}) {
  const given = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return call("GET", `${path}?${new URLSearchParams(given.filter(([, value]) => value))}`, undefined, options);
}

export const me = () => ({ user_id: identity().user });
export const mine = (path = "") => `api/users/${encodeURIComponent(identity().user)}${path}`;

/** Take one turn, handing each piece of the reply to `onText`. */
export async function streamTurn(request, onText) {
  async function read(response) {
    for await (const { event, data } of serverEvents(response)) {
      if (event === "token") onText(data.text);
      if (event === "turn") return data;
      if (event === "error") throw new Problem(data);
    }
    throw new Problem(UNREACHABLE);
  }
  const own = deadline(PATIENCE_MS);
  streams.add(own);
  try {
    return await call("POST", "api/chat", { ...request, stream: true }, { deadline: own, read });
  } finally {
    streams.delete(own);
  }
}

async function* serverEvents(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let event = null;
  for (;;) {
    const { value, done } = await reader.read();
    if (done) return;
    // A turn that waits behind this one hears nothing of its own until this one ends.
    for (const stream of streams) stream.renew();
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      if (line.startsWith("event: ")) event = line.slice("event: ".length);
      if (line.startsWith("data: ")) yield { event, data: JSON.parse(line.slice("data: ".length)) };
    }
  }
}
