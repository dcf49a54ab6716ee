// How the latest stored message was read.

import { bars, gauge, radar, scale } from "../charts.js";
import { helpLines } from "../chat/help.js";
import { hint, panel } from "../controls.js";
import { el } from "../dom.js";
import { mood, named, percent, signed } from "../words.js";

export const CONCERN_URGENCY = 0.5;
const URGENCIES = [[0.25, "Not urgent"], [CONCERN_URGENCY, "Raised"], [0.9, "Concern"], [Infinity, "Crisis"]];
const USUAL_AFTER_TURNS = 10;

/** A message that was forgotten, or that nothing could read, leaves a blank with no confidence. */
export const isRead = ({ emotion }) => emotion.confidence > 0;
export const knowsUsual = (baseline) => baseline.turns >= USUAL_AFTER_TURNS;

export const hardMoment = ({ resources }) =>
  panel("This sounds like a hard time",
    el("p", {}, "No chart can say how you are right now. You don’t have to get through it alone."),
    helpLines(resources));

const emotions = ({ emotion }, { baseline }) =>
  panel("Emotions",
    radar(emotion.distribution, knowsUsual(baseline) ? baseline.mean : {}),
    hint(emotion.feeling === "neutral" ? "No strong feeling." : `Closest to ${emotion.feeling}.`,
      ` ${percent(emotion.confidence)} sure.`,
      knowsUsual(baseline) && " The dashed line is your usual."));

function weight({ emotion: { valence }, urgency }) {
  const tone = `${mood(valence)}, ${signed(valence)}`;
  return panel("Valence and urgency",
    hint(tone),
    scale(valence, `Valence: ${tone}`),
    gauge(urgency, URGENCIES.find(([below]) => urgency < below)[1]),
    hint("Urgency is how much it sounded as if you need help now."));
}

function intents({ intent, topic }) {
  const likeliest = Object.entries(intent.probabilities)
    .filter(([, share]) => share >= 0.01)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 3);
  const words = [named(topic.category), ...topic.keywords.filter((word) => word !== topic.category)];
  return panel("What you seemed to want",
    bars(likeliest.map(([name, share]) => ({ name: named(name), share }))),
    el("div.row", {}, hint("Topic"), words.map((word) => el("span.tag", {}, word))));
}

export const latest = (state, profile) => [emotions(state, profile), weight(state), intents(state)];
