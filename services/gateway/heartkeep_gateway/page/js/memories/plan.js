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

const entries = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

export function safetyPlan(plan) {
  async function work(values) {
    const parts = Object.keys(PARTS).map((name) => [name, entries(values[name])]);
    await call("PUT", mine("/safety-plan"), Object.fromEntries(parts));
    return "Your plan is saved.";
  }
  return panel("Safety plan",
    hint("Write it on a calmer day, one thing to a line. Heartkeep offers it back to you in a crisis."),
    form({ submit: "Save plan", work }, Object.entries(PARTS).map(([name, label]) =>
      field(label, el("textarea", { name, rows: 3, dir: "auto" }, plan[name].join("\n"))))));
}
