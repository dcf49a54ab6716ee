// Messages that have had no reply yet. Each keeps its id, privacy, user and character however often it is sent.

import { me } from "../api.js";
import { inCharacter } from "../character.js";
import { keep, kept } from "../kept.js";

// crypto.randomUUID is missing on plain HTTP.
const newRequestId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

let waiting = kept("outbox") ?? [];

function hold(requests) {
  waiting = requests;
  keep("outbox", requests.filter((request) => !request.private));
}

/** Oldest first. */
export const unanswered = () => waiting;

export function enqueue(draft) {
  const request = { ...draft, ...me(), ...inCharacter(), request_id: newRequestId() };
  hold([...waiting, request]);
  return request;
}

export const settle = (request) => hold(waiting.filter((other) => other !== request));
