// The user's memories: browse, search, add, correct and forget.

import { get, mine } from "../api.js";
import { cardEditor, cardsNow, forgetCard, writeCard } from "../cards.js";
import { inCharacter, nameOf } from "../character.js";
import { action, attempt, button, dialog, empty, field, form, hint, outcome, row, select } from "../controls.js";
import { announce, el, fill, focusOn } from "../dom.js";
import { counted, day, named, wording } from "../words.js";

const PAGE = 10;
const KINDS = ["fact", "exact", "follow_up", "episode", "key_moment", "session_summary"];

function cardItem(card, onChanged) {
  const node = el("li.memory", { "data-id": card.id });
  const back = () => focusOn(show());

  function show() {
    const due = card.event_date && ` · for ${day(card.event_date)}`;
    node.classList.toggle("past", card.status !== "current");
    return fill(node,
      el("p.words", { dir: "auto" }, wording(card)),
      row(el("span.tag", {}, named(card.type)),
        card.speaker && el("span.tag", { dir: "auto" }, `Said by ${card.speaker}`),
        card.character && el("span.tag", { dir: "auto" }, `Only with ${nameOf(card.character)}`),
        card.status !== "current" && el("span.tag", {}, named(card.status)),
        el("small", {}, day(card.said_at), due)),
      el("div.actions", {}, button("Edit", edit, "quiet"), button("Forget", askToForget, "quiet")));
  }

  function edit() {
    const saved = (corrected) => {
      card = { ...corrected, character: card.character };
      back();
      announce("Corrected.");
      onChanged(node);
    };
    fill(node, cardEditor(card, saved, back)).querySelector("textarea").focus();
  }

  function askToForget() {
    const work = async () => {
      await forgetCard(card);
      focusOn(fill(node, hint("Forgotten.")));
      onChanged(node);
    };
    const question = form({ submit: "Forget it", work, look: "danger", cancel: back },
      el("p.words", { dir: "auto" }, card.text),
      hint("This also removes the words that it came from, and can’t be undone."));
    fill(node, question).querySelector("button.quiet").focus();
  }

  return show();
}

function addMemory(onAdded) {
  dialog("Add a memory", (close) => {
    async function work({ text, exact }) {
      const path = mine(`/memories?${new URLSearchParams(inCharacter())}`);
      await writeCard("POST", path, { text, exact_value: exact.trim() ? exact : null });
      close();
      await onAdded();
    }
    return form({ submit: "Remember this", work, cancel: close },
      field("What to remember", el("textarea", { name: "text", rows: 3, required: true, dir: "auto" })),
      field("Exact words (optional)", el("input", { name: "exact" }), "Given back letter for letter when you ask."));
  });
}

/** The list, and the function that loads it. */
export function memoryList() {
  const [list, more, report] = [el("ul.lines"), el("div"), outcome()];
  const query = el("input", {
    type: "search",
    "aria-label": "Search memories",
    placeholder: "Search memories",
    autocomplete: "off",
  });
  const kinds = [["", "Every kind"], ...KINDS.map((name) => [name, named(name)])];
  const kind = select({ "aria-label": "Kind of memory", onchange: search }, kinds);
  const submit = el("button", {}, "Search");
  let latest;
  query.addEventListener("input", () => query.value || search());

  function search(event) {
    event?.preventDefault();
    // A new search is never ignored for one that is still under way.
    submit.ariaDisabled = null;
    return attempt(submit, report, load);
  }

  async function load() {
    const filter = (latest = { q: query.value.trim(), kind: kind.value });
    const page = await get(mine("/memories"), { ...filter, limit: PAGE });
    if (filter !== latest) return report.textContent;
    const nothing = filter.q || filter.kind ? "Nothing matches that." : "Nothing yet. What you share will show here.";
    fill(list, !page.items.length && el("li", {}, empty(nothing)));
    extend(page, filter);
    if (!filter.q) return null;
    return `${page.next ? "More than " : ""}${counted(page.items.length, "match", "matches")}.`;
  }

  function extend({ items, next }, filter) {
    const nodes = items.map((card) => cardItem(card, onChanged));
    async function showMore() {
      const page = await get(mine("/memories"), { ...filter, cursor: next, limit: PAGE });
      if (filter === latest) focusOn(extend(page, filter) ?? list);
    }
    list.append(...nodes);
    fill(more, next && action("Show more", report, showMore));
    return nodes[0];
  }

  // Changing one card also removes or shortens others that held the same words.
  async function refresh(changed) {
    const others = [...list.querySelectorAll(".memory")].filter((node) => node !== changed);
    const now = await cardsNow(others.map(({ dataset }) => dataset.id));
    for (const node of others) {
      const card = now.get(node.dataset.id);
      const shown = node.querySelector(":scope > .words");
      if (!card) node.remove();
      else if (shown && shown.textContent !== wording(card)) node.replaceWith(cardItem(card, onChanged));
    }
  }

  const onChanged = (node) => attempt(submit, report, () => refresh(node));
  const add = button("Add a memory", () => addMemory(search));
  const tools = el("form.tools", { role: "search", onsubmit: search }, query, kind, submit, add);
  return [el("section.panel", { "aria-label": "Your memories" }, tools, report, list, more), search];
}
