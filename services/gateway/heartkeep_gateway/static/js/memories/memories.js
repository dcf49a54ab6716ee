// The Memories tab.

import { get, mine } from "../api.js";
import { heading } from "../controls.js";
import { el, fill } from "../dom.js";
import { memoryList } from "./list.js";
import { safetyPlan } from "./plan.js";
import { settings } from "./settings.js";
import { erasePanel, exportPanel, importPanel } from "./transfer.js";

export async function view() {
  const [list, loadList] = memoryList();
  const care = el("div.panels");

  // An imported export restores the plan and the settings too.
  async function load() {
    const [plan, current] = await Promise.all([get(mine("/safety-plan")), get(mine()), loadList()]);
    fill(care, safetyPlan(plan), settings(current));
  }

  await load();
  return [
    heading("What Heartkeep remembers", "These are yours. Correct anything, or let it go."),
    list,
    heading("Looking after you", "A plan for hard moments, and how Heartkeep behaves."),
    care,
    heading("Your data", "Bring it in, take it with you, or remove it."),
    el("div.panels.thirds", {}, importPanel(load), exportPanel(), erasePanel()),
  ];
}
