// Questions to put to the system, which change nothing.

import { get, mine, SLOW } from "../api.js";
import { inCharacter } from "../character.js";
import { bars } from "../charts.js";
import { empty, field, form, hint, panel, row, select } from "../controls.js";
import { el, fill } from "../dom.js";
import { identity } from "../identity.js";
import { counted, named, signed, wording } from "../words.js";

const GOALS = ["default", "validation", "recovery", "reflection", "crisis_assessment", "exact_recall"];
const DAY_MS = 24 * 3600 * 1000;
const BLOCKS = {
  reengagement_disabled: "the policy turns check-ins off",
  consent: "check-ins are off in your settings",
  quiet_hours: "that is within your quiet hours",
  fatigue: "enough have been sent lately",
  too_soon: "it is too soon",
  no_relevant_memory: "there is nothing fitting to follow up",
};

function scored({ memory, score, parts, relevant }) {
  const rows = Object.entries(parts)
    .filter(([, part]) => Math.abs(part) >= 0.005)
    .map(([name, share]) => ({ name: named(name), share, value: signed(share), look: share < 0 ? "heavy" : null }));
  return el("li.stack", {},
    el("p.words", { dir: "auto" }, wording(memory)),
    row(el(relevant ? "span.tag.passed" : "span.tag", {}, relevant ? "Relevant" : "Held back"),
      memory.status !== "current" && el("span.tag", {}, named(memory.status)),
      el("small", {}, `Score ${score.toFixed(2)}`)),
    bars(rows));
}

export function retrievalPanel() {
  const results = el("ol.lines.scores");
  async function work(query) {
    const { items } = await get(mine("/memories/search"), { ...query, limit: 5, ...inCharacter() });
    fill(results, items.length ? items.map(scored) : el("li", {}, empty("There are no memories to rank yet.")));
    return `Ranked ${counted(items.length, "memory", "memories")}.`;
  }
  const goals = [["", "Not set"], ...GOALS.map((goal) => [goal, named(goal)])];
  return panel("Retrieval scores",
    hint("How your memories would rank for a message, and which would pass the relevance gate."),
    form({ submit: "Rank memories", work }, el("div.pair", {},
      field("A message", el("input", { name: "q", required: true })),
      field("Goal", select({ name: "goal" }, goals)))),
    results);
}

export function checkInPanel() {
  async function work({ days }) {
    const at = days > 0 && new Date(Date.now() + days * DAY_MS).toISOString();
    const { should_send: sends, type, copy, blocked_by: reason } = await get(mine("/check-in"), { at }, SLOW);
    return sends ? `${named(type)}: “${copy}”` : `None would be sent: ${BLOCKS[reason] ?? named(reason)}.`;
  }
  const days = el("input", { name: "days", type: "number", min: 0, max: 365, step: "any", value: 3 });
  return panel("Check-in preview",
    hint("Whether Heartkeep would reach out, and with what words. Nothing is sent."),
    // A user token may only ask about the present.
    form({ submit: "Preview", work }, !identity().token && field("Days from now", days)));
}
