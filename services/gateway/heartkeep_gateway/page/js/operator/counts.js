// The Counts tab.

import { action, heading, outcome, row } from "../controls.js";
import { el, fill } from "../dom.js";
import { columns } from "./columns.js";
import { get } from "./key.js";

const PERIODS = [7, 30, 90];
const USUAL = 30;
const DAY_MS = 86_400_000;

const series = (name, look, of) => ({ name, look, of });
const undecided = ({ alarms }) => alarms.concern + alarms.crisis - alarms.confirmed - alarms.false_alarm;

const charts = (days) => [
  columns("Active users", days, [series("Users", "warm", (day) => day.active_users)],
    (users) => `up to ${Math.max(...users).toLocaleString()} a day`),
  columns("Turns", days, [series("Stored", "warm", (day) => day.turns)]),
  columns("Alarms", days, [
    series("Crisis", "red", (day) => day.alarms.crisis),
    series("Concern", "blue", (day) => day.alarms.concern),
  ]),
  columns("What the alarms were", days, [
    series("Confirmed", "red", (day) => day.alarms.confirmed),
    series("False", "green", (day) => day.alarms.false_alarm),
    series("Undecided", "grey", undecided),
  ]),
  columns("Feedback", days, [
    series("Helped", "green", (day) => day.feedback.helpful),
    series("Didn’t help", "blue", (day) => day.feedback.unhelpful),
  ]),
  columns("Degraded turns", days, [
    series("A part failed", "blue", (day) => day.degraded_turns),
    series("Not stored", "red", (day) => day.unstored_turns),
  ]),
  columns("Model tokens", days, [
    series("Prompt", "warm", (day) => day.model_tokens.prompt),
    series("Completion", "blue", (day) => day.model_tokens.completion),
  ]),
];

export async function countsView() {
  const [panels, report] = [el("div.panels"), outcome()];
  const choices = PERIODS.map((length) => action(`${length} days`, report, () => show(length)));

  async function show(length) {
    const from = new Date(Date.now() - (length - 1) * DAY_MS).toISOString().slice(0, "2026-01-01".length);
    fill(panels, charts((await get("api/stats", { from })).days));
    choices.forEach((choice, place) => (choice.ariaPressed = String(PERIODS[place] === length)));
  }

  await show(USUAL);
  return [heading("Counts", "By day in UTC. Private turns count only for their alarms and tokens."), row(choices, report), panels];
}
