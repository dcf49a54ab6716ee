// The Lab tab.

import { call, get, me } from "../api.js";
import { inCharacter } from "../character.js";
import { empty, heading, hint, panel, table, toggle } from "../controls.js";
import { el } from "../dom.js";
import { named, percent } from "../words.js";
import { operatorPanels } from "./operator.js";
import { checkInPanel, retrievalPanel } from "./probes.js";

const ABLATIONS = [
  ["affective_memory", "Affective memory", "Learns your usual mood, what sets it off and how you recover."],
  ["mar", "Mood-aware retrieval", "Lets the goal of the moment reorder the memories that fit."],
  ["thompson_sampling", "Thompson sampling", "Learns which kind of reply helps you. Off, fixed rules choose."],
];

const ablationPanel = (ablation) =>
  panel("Ablation",
    hint("Turn a part off to see what it adds. These apply to you alone."),
    ABLATIONS.map(([name, label, help]) =>
      toggle(label, help, ablation[name], (on) => call("POST", "api/ablation", { ...me(), [name]: on }))));

function shadowPanel(shadow) {
  if (!shadow) {
    return panel("Shadow comparison",
      empty("With a model and shadow assessment on, its reading of a turn shows here beside the local one."));
  }
  const compared = (name, format) => [named(name), format(shadow.local[name]), format(shadow.llm[name])];
  return panel("Shadow comparison",
    table(["Reading", "Local", shadow.model], [
      compared("emotion", named),
      compared("urgency", percent),
      compared("phase", named),
      compared("goal", named),
    ]));
}

export async function view() {
  const [ablation, state, operator] = await Promise.all([
    get("api/ablation", me()),
    get("api/state", { ...me(), ...inCharacter() }),
    operatorPanels(),
  ]);
  return [
    heading("Lab", "See how Heartkeep decides, and try changing it."),
    el("div.panels", {}, ablationPanel(ablation), checkInPanel(), operator.model, shadowPanel(state.shadow)),
    retrievalPanel(),
    operator.demos,
    operator.status,
  ];
}
