// The HTTP API. Paths are relative, so the page works under a proxy's prefix.

import { chosen, fallBack } from "./character.js";
import { identity } from "./identity.js";

const UNREACHABLE = { status: 0, detail: "Heartkeep can’t be reached. Check the connection and try again." };

export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    this.status = body.status;
    this.body = body;
  }
}

/** One request, as `who`. `body` is a file, or an object to send as JSON. */
export async function send(method, path, body, who = identity()) {
  const headers = { "Content-Type": "application/json" };
  if (who.credential) headers.Authorization = `Bearer ${who.credential}`;
  const options = { method, headers, cache: "no-store", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => Promise.reject(new Problem(UNREACHABLE)));
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Problem({ detail: `The server answered ${response.status}.`, ...problem, status: response.status });
}

async function authorised(method, path, body) {
  try {
    return await send(method, path, body);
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

export const call = async (method, path, body) => (await authorised(method, path, body)).json();

export function get(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  return call("GET", `${path}?${given}`);
}

export const me = () => ({ user_id: identity().user });
export const mine = (path = "") => `api/users/${encodeURIComponent(identity().user)}${path}`;

/** Take one turn, handing each piece of the reply to `onText`. */
export async function streamTurn(request, onText) {
  const response = await authorised("POST", "api/chat", { ...me(), ...request, stream: true });
  for await (const { event, data } of serverEvents(response)) {
    if (event === "token") onText(data.text);
    if (event === "turn") return data;
    if (event === "error") throw explained(new Problem(data));
  }
  throw new Problem(UNREACHABLE);
}

async function* serverEvents(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let event = null;
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      if (line.startsWith("event: ")) event = line.slice("event: ".length);
      if (line.startsWith("data: ")) yield { event, data: JSON.parse(line.slice("data: ".length)) };
    }
  }
}
