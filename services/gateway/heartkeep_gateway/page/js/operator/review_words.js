// A review, as a person would say it.

import { el } from "../dom.js";
import { counted, day, named } from "../words.js";

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];

export const levelTag = (level) => el(`span.level.${level}`, {}, named(level));

export const moment = (at) =>
  `${day(at)}, ${new Date(at).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" })}`;

function ago(at) {
  const seconds = (Date.now() - new Date(at)) / 1000;
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit ? `${counted(Math.floor(seconds / size), unit)} ago` : "just now";
}

export function summary({ about, opened_at: openedAt, turn_ids: turnIds, detections }) {
  return [
    about === "other" ? "About someone else" : "About the user",
    `began ${ago(openedAt)}`,
    detections > 1 && `raised ${detections} times`,
    turnIds.length > 0 ? counted(turnIds.length, "stored turn") : "no stored words",
  ].filter(Boolean).join(" · ");
}

export const standing = ({ status, outcome }) => named(status) + (outcome ? `: ${named(outcome).toLowerCase()}` : "");
