// The Reviews tab.

import { action, heading, outcome, row } from "../controls.js";
import { el, fill } from "../dom.js";
import { named } from "../words.js";
import { reviewList } from "./review_list.js";
import { moment } from "./review_words.js";

const NOTHING = {
  open: "Nothing is waiting for you.",
  acknowledged: "No review is in hand.",
  closed: "No review has been closed.",
};

let keepFresh = () => {};
document.addEventListener("queuechecked", ({ detail }) => keepFresh(detail));

export async function reviewsView() {
  let [status, freshAt] = ["open", null];
  const [report, stale] = [outcome(), el("div", { role: "alert", class: "failed" })];
  const list = reviewList(() => ({ status }), () => NOTHING[status]);

  async function refresh() {
    await list.refresh();
    freshAt = new Date().toISOString();
    fill(stale);
  }

  function warn(problem) {
    const warning = `This list is from ${moment(freshAt)}, and may be out of date. ${problem.message}`;
    if (stale.textContent !== warning) fill(stale, warning);
  }

  const choices = Object.keys(NOTHING).map((name) => {
    const choice = action(named(name), report, async () => {
      const before = status;
      status = name;
      await refresh().catch((problem) => {
        status = before;
        throw problem;
      });
      choices.forEach((other, place) => (other.ariaPressed = String(Object.keys(NOTHING)[place] === status)));
    });
    return Object.assign(choice, { ariaPressed: String(name === status) });
  });

  await refresh();
  keepFresh = (problem) => (problem ? warn(problem) : list.node.checkVisibility() && refresh().catch(warn));
  return [
    heading("Reviews", "One for each spell of risk. Crises come first, and then whoever has waited longest."),
    row(choices, report),
    stale,
    list.node,
  ];
}
