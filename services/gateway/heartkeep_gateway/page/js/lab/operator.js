// The panels that need the operator's key.

import { call, get, SLOW } from "../api.js";
import { helpLines } from "../chat/help.js";
import { notice, reply, said } from "../chat/messages.js";
import { action, differing, facts, field, form, hint, outcome, panel, row, select, toggle } from "../controls.js";
import { el, fill } from "../dom.js";
import { identity } from "../identity.js";
import { counted, day, named, percent, wording } from "../words.js";

const EFFORTS = ["off", "low", "medium", "high"];
const JOBS = [
  ["shadow", "Shadow assessment", "The model also assesses each turn, for comparison only."],
  ["judge", "Memory judge", "The model checks that a memory fits before it is used."],
];
const SCENARIOS = ["work_stress", "recovery", "crisis"];

const configure = (changes) => call("POST", "api/config", changes);

function modelPanel(config) {
  let shown = { model: config.model ?? "builtin", effort: config.effort };
  async function work(choice) {
    await configure(differing(choice, shown));
    shown = choice;
    return "Saved, for every user.";
  }
  const models = [["builtin", named("builtin")], ...config.models.map((model) => [model, model])];
  const efforts = EFFORTS.map((effort) => [effort, named(effort)]);
  return panel("Model",
    !config.models.length && hint("No language model is set up. Set HEARTKEEP_MODEL to offer one here."),
    form({ submit: "Apply", work },
      field("Replies come from", select({ name: "model" }, models, shown.model)),
      field("Reasoning effort", select({ name: "effort" }, efforts, shown.effort))),
    JOBS.map(([name, label, help]) => toggle(label, help, config[name], (on) => configure({ [name]: on }))));
}

function demoTurn({ message, response, at, state, safety, memories_used: used }, index, turns) {
  const reading = [state.emotion.feeling, state.recovery.phase, state.strategy].map(named);
  return [
    (index === 0 || day(at) !== day(turns[index - 1].at)) && notice(day(at)),
    said(message),
    reply(response,
      safety.resources.length > 0 && helpLines(safety.resources),
      used.map((card) => hint(`Drew on: ${wording(card)}`)),
      row([...reading, `Urgency ${percent(state.urgency)}`].map((name) => el("span.tag", {}, name)))),
  ];
}

function demoPanel() {
  const [transcript, report] = [el("div.transcript"), outcome()];
  const run = (scenario) => async () => {
    const { turns } = await call("POST", "api/demo", { scenario }, SLOW);
    fill(transcript, turns.map(demoTurn));
    return `${named(scenario)}: ${counted(turns.length, "turn")}.`;
  };
  return panel("Demos",
    hint("Each really runs, for a throwaway user, and leaves your memories alone. The crisis demo speaks of suicide."),
    row(SCENARIOS.map((scenario) => action(named(scenario), report, run(scenario))), report),
    transcript);
}

const statusPanel = (status) =>
  panel("This installation",
    facts([["Version", status.version], ["Turns", status.total_turns], ["Still to learn from", status.consumer_lag]]),
    hint(Object.entries(status.stores).map(([job, store]) => `${named(job)}: ${store}`).join(" · ")),
    el("a", { href: "docs" }, "API reference"));

/** Nothing for someone who is not the operator. */
export async function operatorPanels() {
  if (identity().token) return {};
  try {
    const [config, status] = await Promise.all([get("api/config"), get("api/status")]);
    return { model: modelPanel(config), demos: demoPanel(), status: statusPanel(status) };
  } catch (problem) {
    if (problem.status === 403) return {};
    throw problem;
  }
}
