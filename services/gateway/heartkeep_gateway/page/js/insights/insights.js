// The Insights tab.

import { get, me, mine } from "../api.js";
import { chosen, inCharacter, keeper } from "../character.js";
import { loadSafety } from "../chat/safety.js";
import { empty, heading, hint } from "../controls.js";
import { el } from "../dom.js";
import { CONCERN_URGENCY, hardMoment, isRead, latest } from "./latest.js";
import { counts, moodOverWeeks, recovery, strategyHistory, triggers, whatWorks } from "./patterns.js";

export async function view() {
  const [state, profile, { items }, safety] = await Promise.all([
    get("api/state", { ...me(), ...inCharacter() }),
    get(mine("/profile"), inCharacter()),
    get(mine("/history"), { limit: 30, ...inCharacter() }),
    loadSafety(),
  ]);
  const history = items.filter(({ generator }) => generator !== "imported");
  const hasTalked = state.turn > 0;
  const isAtRisk = safety.level !== "none" && safety.about !== "other";
  // A calm reading from before a private or refused message would contradict the risk.
  const hasReading = isRead(state) && !(isAtRisk && state.urgency < CONCERN_URGENCY);
  const noReading = hasTalked
    ? "Nothing is kept of how your latest message read. The next one will show here."
    : "Nothing to show yet, and no hurry. This fills in as you talk.";
  return [
    heading("Right now", "A guess from your latest message, not a diagnosis. You know yourself best."),
    keeper() && hint(`From your talks with ${chosen().name} alone.`),
    isAtRisk && hardMoment(safety),
    hasReading ? el("div.panels.thirds", {}, latest(state, profile)) : !isAtRisk && empty(noReading),
    heading("Over time", "Patterns grow clearer with each conversation."),
    el("div.panels", {}, hasTalked && recovery(state, profile, history, isAtRisk), moodOverWeeks(profile)),
    el("div.panels.thirds", {}, triggers(profile), whatWorks(profile), strategyHistory(state, history)),
    counts(state),
  ];
}
