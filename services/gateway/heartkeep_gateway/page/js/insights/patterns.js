// What has been learned over many messages.

import { bars, timeline } from "../charts.js";
import { empty, facts, hint, panel } from "../controls.js";
import { el } from "../dom.js";
import { counted, day, mood, named, percent } from "../words.js";
import { isRead, knowsUsual } from "./latest.js";

// Fewer messages, times or recoveries than this make no pattern.
const SEVERAL = 3;
const PHASES = { trough: "Low point", recovery: "Recovering", consolidation: "Settling", stable: "Steady" };
const DIRECTIONS = {
  improving: "Things seem to be easing.",
  declining: "Things seem to be getting heavier.",
  stable: "Things seem to be holding level.",
  volatile: "Things have been up and down.",
};

const lasting = (hours) =>
  hours < 48 ? counted(Math.max(1, Math.round(hours)), "hour") : counted(Math.round(hours / 24), "day");

/** A risk outranks the stored state, which knows nothing of private or forgotten messages. */
export function recovery(state, { recovery_curve: curve }, history, isAtRisk) {
  const read = history.filter(isRead).reverse();
  const points = read.map(({ at, emotion: { valence } }, x) => ({ x, valence, title: `${day(at)}: ${mood(valence)}` }));
  const isKnown = points.length >= SEVERAL && isRead(state);
  const phase = isAtRisk ? "trough" : isKnown && state.recovery.phase;
  const trend = isKnown ? DIRECTIONS[state.recovery.direction] : "A few more messages will show where things stand.";
  const hasPattern = !isAtRisk && curve.timed_periods >= SEVERAL;
  return panel("Recovery",
    phase && el("ol.phases", {}, Object.entries(PHASES).map(([name, label]) =>
      el("li", { "aria-current": name === phase && "step" }, label))),
    points.length > 0 &&
      timeline(points, { label: "Valence of recent messages", from: day(read[0].at), to: "Latest message" }),
    hint(isAtRisk ? "Things seem very heavy right now." : trend,
      hasPattern && ` Your low stretches have tended to lift in ${lasting(curve.typical_hours)}.`));
}

export function moodOverWeeks({ mood_timeline: days, baseline }) {
  if (!days.length) return panel("Mood over the weeks", empty("Each day that you talk will add a point here."));
  const points = days.map(({ day: date, valence }) =>
    ({ x: Date.parse(date), valence, title: `${day(date)}: ${mood(valence)}` }));
  const usual = knowsUsual(baseline) && { valence: baseline.valence, spread: Math.sqrt(baseline.valence_variance) };
  return panel("Mood over the weeks",
    timeline(points, { label: "Mood by day", from: day(days[0].day), to: day(days.at(-1).day), usual }),
    usual && hint(`The band is your usual range, which centres on “${mood(usual.valence).toLowerCase()}”.`));
}

export function triggers(profile) {
  const rows = Object.entries(profile.triggers)
    .filter(([, { count }]) => count >= SEVERAL)
    .sort(([, a], [, b]) => a.valence - b.valence)
    .map(([topic, { emotion, valence, count }]) => ({
      name: named(topic),
      share: valence,
      value: `${mood(valence)} · ${emotion} · ${counted(count, "time")}`,
      look: valence < 0 ? "heavy" : "light",
    }));
  return panel("What weighs, and what lifts",
    rows.length ? bars(rows) : empty("Topics that keep bringing the same feeling will show here."));
}

/** Only by what the user has said of a reply, and not by what was guessed from their next message. */
export function whatWorks({ strategies }) {
  const rows = Object.entries(strategies)
    .filter(([, { rated }]) => rated > 0)
    .map(([name, { rated, helped }]) => ({
      name: named(name),
      share: helped / rated,
      value: `Helped ${helped} of ${counted(rated, "time")}`,
      look: "light",
    }))
    .sort((a, b) => b.share - a.share);
  return panel("What works for you",
    rows.length ? bars(rows) : empty("A thumb up or down on a reply teaches Heartkeep what helps."));
}

export function strategyHistory({ strategy_reason: reason }, history) {
  const verdicts = { helpful: "helped", unhelpful: "didn’t help" };
  const entry = ({ strategy, at, feedback }) =>
    el("li.row.spread", {}, named(strategy), el("small", {}, feedback && `${verdicts[feedback]} · `, day(at)));
  return panel("Recent approaches",
    history.length ? el("ol.lines", {}, history.slice(0, 5).map(entry)) : empty("No replies are kept yet."),
    reason && hint(`Why the latest: ${reason}`));
}

export const counts = ({ turn, memory, relationship_depth: depth }) =>
  panel("What is held",
    facts([
      ["Messages", turn],
      ["Episodes", memory.episodic_count],
      ["Archived", memory.archived_count],
      ["Sure of your usual", percent(memory.baseline_confidence)],
      ["Familiarity", percent(depth)],
    ]));
