// How the latest stored message was read.

import { bars, gauge, radar, scale } from "../charts.js";
import { hint, panel } from "../controls.js";
import { el } from "../dom.js";
import { mood, named, percent, signed } from "../words.js";

const URGENCIES = [[0.25, "Not urgent"], [0.5, "Raised"], [0.9, "Concern"], [Infinity, "Crisis"]];

const emotions = ({ emotion }, { baseline }) =>
  panel("Emotions",
    radar(emotion.distribution, baseline.mean),
    hint(emotion.feeling === "neutral" ? "No strong feeling." : `Closest to ${emotion.feeling}.`,
      ` ${percent(emotion.confidence)} sure.`,
      baseline.turns > 0 && " The dashed line is your usual."));

function weight({ emotion: { valence }, urgency }) {
  const tone = `${mood(valence)}, ${signed(valence)}`;
  return panel("Valence and urgency",
    hint(tone),
    scale(valence, `Valence: ${tone}`),
    gauge(urgency, URGENCIES.find(([below]) => urgency < below)[1]),
    hint("Urgency is how much it sounded as if you need help now."));
}

function intents({ intent, topic }) {
  const likeliest = Object.entries(intent.probabilities).sort(([, a], [, b]) => b - a).slice(0, 3);
  const words = [named(topic.category), ...topic.keywords.filter((word) => word !== topic.category)];
  return panel("What you seemed to want",
    bars(likeliest.map(([name, share]) => ({ name: named(name), share }))),
    el("div.row", {}, hint("Topic"), words.map((word) => el("span.tag", {}, word))));
}

export const latest = (state, profile) => [emotions(state, profile), weight(state), intents(state)];
