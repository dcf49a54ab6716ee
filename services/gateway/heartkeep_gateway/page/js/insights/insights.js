// The Insights tab.

import { get, me, mine } from "../api.js";
import { chosen, inCharacter, keeper } from "../character.js";
import { empty, heading, hint } from "../controls.js";
import { el } from "../dom.js";
import { latest } from "./latest.js";
import { counts, moodOverWeeks, recovery, strategyHistory, triggers, whatWorks } from "./patterns.js";

export async function view() {
  const [state, profile, { items }] = await Promise.all([
    get("api/state", { ...me(), ...inCharacter() }),
    get(mine("/profile"), inCharacter()),
    get(mine("/history"), { limit: 30, ...inCharacter() }),
  ]);
  const history = items.filter(({ generator }) => generator !== "imported");
  const hasTalked = state.turn > 0;
  return [
    heading("Right now", "A guess from your latest message, not a diagnosis. You know yourself best."),
    keeper() && hint(`From your talks with ${chosen().name} alone.`),
    hasTalked
      ? el("div.panels.thirds", {}, latest(state, profile))
      : empty("Nothing to show yet, and no hurry. This fills in as you talk."),
    heading("Over time", "Patterns grow clearer with each conversation."),
    el("div.panels", {}, hasTalked && recovery(state, profile, history), moodOverWeeks(profile)),
    el("div.panels.thirds", {}, triggers(profile), whatWorks(profile), strategyHistory(state, history)),
    counts(state),
  ];
}
