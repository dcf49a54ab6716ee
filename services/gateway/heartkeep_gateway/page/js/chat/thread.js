// The log: filling it with stored turns, and keeping it true once something is forgotten.

import { get, mine } from "../api.js";
import { recheckCards } from "../cards.js";
import { inCharacter } from "../character.js";
import { action, outcome } from "../controls.js";
import { byId, el, focusOn } from "../dom.js";
import { pastExchange, reword } from "./messages.js";

const PAGE = 100;
const MOST = 500;
const NEAR_END_PX = 80;
const FADED_EDGE_PX = 16;

export const log = byId("log");
const scroller = byId("scroller");

/**
 * But not past the start of the last reply, which may be taller than a phone.
 * With `grow`, only if the end was in view before it: someone who has scrolled up is left to read.
 */
export function scrollToEnd(grow) {
  const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
  grow?.();
  const last = log.querySelector(":scope > :is(.reply, :has(.reply)):last-child");
  if (!grow || wasAtEnd) scroller.scrollTop = last ? last.offsetTop - FADED_EDGE_PX : scroller.scrollHeight;
}

/** A session's latest turns, after a button for those before them. `query` names the session and the character. */
export async function sessionEntries(query, cursor) {
  const { items, next } = await get(mine("/history"), { ...query, limit: PAGE, cursor });
  const report = outcome();
  const earlier = el("div.row.earlier", {}, report, action("Show earlier messages", report, async () => {
    const entries = await sessionEntries(query, next);
    earlier.replaceWith(...entries);
    entries.at(-1)?.scrollIntoView({ block: "nearest" });
    if (entries.length) focusOn(entries.at(-1));
  }));
  return [next && earlier, ...items.reverse().flatMap(pastExchange)].filter(Boolean);
}

async function recheckSession(session_id, nodes, cursor) {
  const { items, next } = await get(mine("/history"), { session_id, ...inCharacter(), limit: MOST, cursor });
  const stored = new Map(items.map((past) => [past.turn_id, past]));
  const found = ({ dataset }) => stored.get(dataset.turn);
  for (const node of nodes.filter(found)) reword(node, found(node));
  const older = nodes.filter((node) => !found(node));
  if (next && older.length) await recheckSession(session_id, older, next);
}

/** Take out of the log whatever has been taken out of memory. */
export function recheckThread() {
  const nodes = [...log.querySelectorAll("[data-session]")];
  const sessions = [...new Set(nodes.map(({ dataset }) => dataset.session))];
  const ofSession = (id) => nodes.filter(({ dataset }) => dataset.session === id);
  return Promise.all([recheckCards(), ...sessions.map((id) => recheckSession(id, ofSession(id)))]);
}
