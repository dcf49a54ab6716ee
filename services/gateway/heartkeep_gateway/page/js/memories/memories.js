// The Memories tab.

import { call, get, mine } from "../api.js";
import { chosen, keeper } from "../character.js";
import { action, button, heading, hint, outcome, row } from "../controls.js";
import { el, focusOn } from "../dom.js";
import { showBriefing, TITLE } from "./briefing.js";
import { importPanel } from "./import.js";
import { memoryList } from "./list.js";
import { loadPlan, safetyPlan } from "./plan.js";
import { settings } from "./settings.js";
import { erasePanel, exportPanel } from "./transfer.js";

function shortcut(label, find) {
  return button(label, () => {
    find().scrollIntoView();
    focusOn(find());
  });
}

// It outlasts the tab, so that a half-written plan or setting does too, even if the tab then fails to load.
const care = el("div.panels.care", {}, el("div"), el("div"));

/** The chat creates the user as it opens, unless the server was down then. */
const asNewUser = (problem) => (problem.status === 404 ? call("PATCH", mine(), {}) : Promise.reject(problem));

function renew(panel, fresh) {
  if (!panel.querySelector(".unsaved")) panel.replaceWith(fresh);
}

export async function view() {
  const [list, loadList] = memoryList();
  const report = outcome();

  // An imported export restores the plan and the settings too.
  async function load() {
    const [plan, current] = await Promise.all([loadPlan(), get(mine()).catch(asNewUser), loadList()]);
    renew(care.firstChild, safetyPlan(plan));
    renew(care.lastChild, settings(current));
  }

  await load();
  const data = el("div.panels.thirds", {}, importPanel(load), exportPanel(), erasePanel());
  return [
    heading("What Heartkeep remembers", "These are yours. Correct anything, or let it go."),
    row(action(TITLE, report, () => showBriefing(loadList)),
      shortcut("Safety plan", () => care.firstChild),
      shortcut("Settings", () => care.lastChild),
      shortcut("Your data", () => data),
      report),
    keeper() && hint(`All your memories are listed. Adding and the briefing use ${chosen().name}’s own.`),
    list,
    heading("Looking after you", "A plan for hard moments, and how Heartkeep behaves."),
    care,
    heading("Your data", "Bring it in, take it with you, or remove it."),
    data,
  ];
}
