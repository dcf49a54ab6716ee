// The tab list. The address's fragment names the open tab, so reload and Back work.

import { byId } from "./dom.js";

const panelOf = (tab) => tab.getAttribute("aria-controls");
// The slash stops the browser from treating the fragment as a link to the panel, and moving focus there.
const fragmentOf = (tab) => `#/${panelOf(tab)}`;

/** `onShow` is handed the name of each tab as it opens. Returns the function that shows the current one. */
export function setUpTabs(onShow) {
  const tabs = [...byId("tabs").children];

  function show() {
    const current = tabs.find((tab) => fragmentOf(tab) === location.hash) ?? tabs[0];
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === current);
      tab.tabIndex = tab === current ? 0 : -1;
      byId(panelOf(tab)).hidden = tab !== current;
    }
    onShow(panelOf(current));
  }

  tabs.forEach((tab, index) => {
    const moves = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 };
    tab.addEventListener("click", () => (location.hash = fragmentOf(tab)));
    tab.addEventListener("keydown", (event) => {
      if (!(event.key in moves) || event.altKey) return;
      event.preventDefault();
      tabs.at(moves[event.key]).focus();
      tabs.at(moves[event.key]).click();
    });
  });
  addEventListener("hashchange", show);
  byId("tabs").inert = false;
  return show;
}
