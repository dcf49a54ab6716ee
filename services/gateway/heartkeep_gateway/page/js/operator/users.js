// The Users tab.

import { action, button, dialog, empty, field, heading, outcome, table } from "../controls.js";
import { el, fill } from "../dom.js";
import { counted, day } from "../words.js";
import { get } from "./key.js";
import { reviewList } from "./review_list.js";

const COLUMNS = ["User", "Created", "Last seen", "Turns", el("span.unseen", {}, "Reviews")];

async function showReviews(user) {
  const list = reviewList(() => ({ user_id: user }), () => "They have had no review.");
  await list.refresh();
  dialog(`Reviews of ${user}`, (close) => [list.node, button("Back", close)]).classList.add("wide");
}

export async function usersView() {
  const [people, report] = [el("div.people"), outcome()];
  const search = el("input", { type: "search", autocapitalize: "none", spellcheck: "false", oninput: searchAgain });
  const more = action("Show more", report, showMore);
  let [shown, asked] = [{ items: [] }, 0];

  const cells = ({ user_id: user, created_at: created, last_seen: seen, turns }) => [
    user,
    day(created),
    seen ? day(seen) : "Never",
    turns.toLocaleString(),
    action(["Reviews", el("span.unseen", {}, ` of ${user}`)], report, () => showReviews(user), "quiet"),
  ];

  async function load(q, earlier = [], cursor = null) {
    const turn = ++asked;
    const page = await get("api/users", { q, cursor });
    if (turn !== asked) return;
    shown = { q, items: [...earlier, ...page.items], next: page.next };
    const none = q ? "No user’s id starts with that." : "Nobody has talked to Heartkeep yet.";
    fill(people, shown.items.length > 0 ? table(COLUMNS, shown.items.map(cells)) : empty(none));
    more.hidden = !page.next;
    fill(report, q && `${page.next ? "The first " : ""}${counted(shown.items.length, "user")}.`).classList.remove("failed");
  }

  function searchAgain() {
    load(search.value.trim()).catch((problem) => fill(report, problem.message).classList.add("failed"));
  }

  async function showMore() {
    const before = shown.items.length;
    await load(shown.q, shown.items, shown.next);
    people.querySelectorAll("button")[before]?.focus();
  }

  await load("");
  return [
    heading("Users", "Everyone who is stored. Someone who has only talked in private is not."),
    field("Id starts with", search),
    el("div.panel", {}, people, more, report),
  ];
}
