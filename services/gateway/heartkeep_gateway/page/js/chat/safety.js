// The crisis box, which stays above the message box for as long as the server sees a risk.

import { get, mine } from "../api.js";
import { byId, fill } from "../dom.js";
import { contacts } from "./help.js";

let lines = [
  { name: "Find A Helpline", contact: "findahelpline.com" },
  { name: "Emergency services", contact: "your local emergency number" },
];
let level = "none";
let showings = 0;

/** The user's own, as last heard, for when the server cannot give them. */
export const knownLines = () => lines;

export function showSafety(safety) {
  const box = byId("lines");
  showings += 1;
  if (safety.resources.length) lines = safety.resources;
  // Someone who has folded it away sees it again only if the risk rises.
  if (safety.level !== level && (level === "none" || safety.level === "crisis")) box.open = true;
  level = safety.level;
  fill(box.lastElementChild, level !== "none" && contacts(lines));
  box.hidden = level === "none";
}

export async function loadSafety() {
  const before = showings;
  const safety = await get(mine("/safety"));
  // A turn that ended meanwhile knows better.
  if (showings === before) showSafety(safety);
  return safety;
}
