// A list of reviews that can be brought up to date under the reader's hands.

import { action, button, empty, outcome } from "../controls.js";
import { el, fill, focusOn } from "../dom.js";
import { get } from "./key.js";
import { openReview } from "./review.js";
import { levelTag, standing, summary } from "./review_words.js";
import { watchQueue } from "./waiting.js";

const PAGE = 50;

/** `query` gives the API's filters, and `nothing` the words for an empty list. Nothing shows until `refresh`. */
export function reviewList(query, nothing) {
  const [list, none, report] = [el("ul.lines"), el("div"), outcome()];
  const more = action("Show more", report, showMore);
  const node = el("div.panel", {}, list, none, more, report);
  let [pages, asked] = [1, 0];

  async function showMore() {
    const shown = list.children.length;
    pages += 1;
    await refresh();
    list.children[shown]?.querySelector("button").focus();
  }

  async function refresh() {
    const [turn, filters, found] = [++asked, query(), new Map()];
    let [cursor, left] = [null, pages];
    do {
      const page = await get("api/reviews", { ...filters, limit: PAGE, cursor });
      for (const review of page.items) found.set(review.id, review);
      cursor = page.next;
    } while (cursor && --left > 0);
    if (turn !== asked) return;
    const [hadFocus, focused] = [list.contains(document.activeElement), document.activeElement];
    const rows = [...found.values()].map(rowFor);
    if (rows.length !== list.children.length || rows.some((row, place) => row !== list.children[place])) fill(list, rows);
    fill(none, rows.length === 0 && empty(nothing()));
    more.hidden = !cursor;
    if (hadFocus) (focused.isConnected ? focused : list.querySelector("button"))?.focus({ preventScroll: true });
    if (hadFocus && rows.length === 0) focusOn(node);
  }

  // A row keeps its button, so that focus stays on it and comes back to it from the dialog.
  function rowFor(review) {
    const row = [...list.children].find((one) => one.dataset.review === review.id) ?? newRow(review);
    row.firstChild.replaceWith(levelTag(review.level));
    fill(row.children[1],
      el("strong", {}, review.user_id),
      el("small", {}, review.status !== "open" && `${standing(review)} · `, summary(review)));
    return row;
  }

  function newRow({ id, user_id: user }) {
    const changed = () => {
      watchQueue();
      refresh().catch((problem) => fill(report, problem.message).classList.add("failed"));
    };
    const read = button(["Read", el("span.unseen", {}, ` the review of ${user}`)], () => openReview(id, user, changed));
    return el("li.review", { "data-review": id }, el("span"), el("div"), read);
  }

  return { node, refresh };
}
