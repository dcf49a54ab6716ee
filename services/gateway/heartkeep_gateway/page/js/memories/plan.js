// The safety plan.

import { call, mine } from "../api.js";
import { field, form, hint, panel } from "../controls.js";
import { el } from "../dom.js";

const PARTS = {
  warning_signs: "Signs that things are getting hard",
  coping_steps: "Things that help me through",
  people: "People I can reach",
  reasons: "My reasons to keep going",
};
const CHANGED_ELSEWHERE =
  "Not saved yet: your plan was changed somewhere else. Those changes are now here with yours. " +
  "Check them, and save again.";

const entries = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const read = async (response) => ({ plan: await response.json(), tag: response.headers.get("ETag") });

/** Their lines without those removed here, and then those added here. */
const merged = (base, ours, theirs) => [
  ...theirs.filter((line) => ours.includes(line) || !base.includes(line)),
  ...ours.filter((line) => !base.includes(line) && !theirs.includes(line)),
];

export const loadPlan = () => call("GET", mine("/safety-plan"), undefined, { read });

/** `stored` is as `loadPlan` gives it. */
export function safetyPlan(stored) {
  const boxes = Object.keys(PARTS).map((name) =>
    el("textarea", { name, rows: 3, dir: "auto" }, stored.plan[name].join("\n")));

  async function work() {
    const plan = Object.fromEntries(boxes.map(({ name, value }) => [name, entries(value)]));
    try {
      stored = await call("PUT", mine("/safety-plan"), plan, { read, headers: { "If-Match": stored.tag ?? "*" } });
      return "Your plan is saved.";
    } catch (problem) {
      if (problem.status !== 412) throw problem;
    }
    const base = stored.plan;
    stored = await loadPlan();
    for (const box of boxes) box.value = merged(base[box.name], entries(box.value), stored.plan[box.name]).join("\n");
    throw new Error(CHANGED_ELSEWHERE);
  }

  return panel("Safety plan",
    hint("Write it on a calmer day, one thing to a line. Heartkeep offers it back to you in a crisis."),
    form({ submit: "Save plan", work }, boxes.map((box) => field(PARTS[box.name], box))));
}
