// Earlier conversations: a list of them, and each to read.

import { get, mine } from "../api.js";
import { inCharacter } from "../character.js";
import { action, attempt, button, dialog, empty, hint, outcome, row } from "../controls.js";
import { el, fill, focusOn } from "../dom.js";
import { counted, dayAndTime } from "../words.js";
import { sessionEntries } from "./thread.js";

const PAGE = 20;

/** Opening the page starts a session, so many have no message. A page of only those is passed over. */
async function talks(cursor) {
  const { items, next } = await get(mine("/sessions"), { ...inCharacter(), limit: PAGE, cursor });
  const ended = items.filter((session) => session.turns > 0 && session.ended_at);
  return ended.length || !next ? { items: ended, next } : talks(next);
}

export function showEarlier() {
  const [body, list, more, back, report] = [el("div.stack"), el("ul.lines"), el("div"), el("div"), outcome()];

  function item({ session_id, started_at: at, turns, preview }) {
    const control = action(
      [el("small", {}, `${dayAndTime(at)} · ${counted(turns, "message")}`), el("span", { dir: "auto" }, preview)],
      report, () => read(session_id, at, control), "talk");
    return el("li", {}, control);
  }

  async function read(session_id, at, from) {
    const entries = await sessionEntries({ session_id, ...inCharacter() });
    const title = el("h3", {}, dayAndTime(at));
    fill(body, title, el("div.transcript", {}, entries.length ? entries : empty("Its messages weren’t kept.")));
    fill(back, button("All conversations", () => {
      fill(body, list, more);
      fill(back);
      from.focus();
    }));
    focusOn(title);
    body.scrollTop = 0;
  }

  async function extend(cursor) {
    const { items, next } = await talks(cursor);
    const nodes = items.map(item);
    list.append(...nodes);
    fill(more, next && action("Show more", report, () => extend(next)));
    fill(body, list.children.length ? [list, more] : empty("None yet. A conversation shows here once it has ended."));
    if (cursor) (nodes[0] ?? list.lastChild).firstChild.focus();
  }

  async function load() {
    fill(body, hint("One moment…"));
    await attempt(body, report, extend);
    if (report.textContent) fill(body, row(button("Try again", load)));
  }

  dialog("Earlier conversations", (close) => [body, report, el("div.row.spread", {}, back, button("Close", close))])
    .classList.add("wide", "scrolling");
  body.tabIndex = 0;
  load();
}
