// The Memories tab.

import { get, mine } from "../api.js";
import { chosen, keeper } from "../character.js";
import { action, button, heading, hint, outcome, row } from "../controls.js";
import { el, fill, focusOn } from "../dom.js";
import { showBriefing, TITLE } from "./briefing.js";
import { memoryList } from "./list.js";
import { safetyPlan } from "./plan.js";
import { settings } from "./settings.js";
import { erasePanel, exportPanel, importPanel } from "./transfer.js";

function shortcut(label, find) {
  return button(label, () => {
    find().scrollIntoView();
    focusOn(find());
  });
}

/** `previous` is the tab as it was left. A half-written plan or setting is carried over from it. */
export async function view(previous) {
  const [list, loadList] = memoryList();
  const report = outcome();
  const care = previous?.querySelector(".care") ?? el("div.panels.care");

  // An imported export restores the plan and the settings too.
  async function load() {
    const [plan, current] = await Promise.all([get(mine("/safety-plan")), get(mine()), loadList()]);
    if (!care.querySelector(".unsaved")) fill(care, safetyPlan(plan), settings(current));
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
    keeper() && hint(`All your memories are listed. Searching, adding and the briefing use ${chosen().name}’s own.`),
    list,
    heading("Looking after you", "A plan for hard moments, and how Heartkeep behaves."),
    care,
    heading("Your data", "Bring it in, take it with you, or remove it."),
    data,
  ];
}
