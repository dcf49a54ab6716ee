// The user's memories: browse, search, add, correct and forget.

import { get, mine } from "../api.js";
import { cardEditor, forgetCard, writeCard } from "../cards.js";
import { inCharacter, keeper, nameOf } from "../character.js";
import { action, attempt, button, dialog, empty, field, form, hint, outcome, row, select } from "../controls.js";
import { announce, el, fill, focusOn } from "../dom.js";
import { counted, day, named, wording } from "../words.js";

const PAGE = 10;
const MOST = 500;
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

async function find([q, kind], cursor) {
  if (!q) return get(mine("/memories"), { kind, cursor, limit: PAGE });
  const { items } = await get(mine("/memories/search"), { q, limit: kind ? MOST : PAGE, ...inCharacter() });
  const found = items.map(({ memory }) => ({ ...memory, character: keeper() }));
  const cards = found.filter((card) => !kind || card.kind === kind);
  return { items: cards.slice(0, PAGE), next: null };
}

/** The list, and the function that loads it. */
export function memoryList() {
  const [list, more, report] = [el("ul.lines"), el("div"), outcome()];
  const query = el("input", { type: "search", "aria-label": "Search memories", placeholder: "Search memories" });
  const kinds = [["", "Every kind"], ...KINDS.map((name) => [name, named(name)])];
  const kind = select({ "aria-label": "Kind of memory", onchange: search }, kinds);
  const submit = el("button", {}, "Search");
  query.addEventListener("input", () => query.value || search());

  function search(event) {
    event?.preventDefault();
    return attempt(submit, report, load);
  }

  async function load() {
    const q = query.value.trim();
    const filter = [q, kind.value];
    const page = await find(filter);
    const nothing = filter.some(Boolean) ? "Nothing matches that." : "Nothing yet. What you share will show here.";
    fill(list, !page.items.length && el("li", {}, empty(nothing)));
    extend(page, filter);
    return q && page.items.length > 0 && `The closest ${counted(page.items.length, "memory", "memories")}, best first.`;
  }

  function extend({ items, next }, filter) {
    const nodes = items.map((card) => cardItem(card, (node) => attempt(submit, report, () => prune(node, filter))));
    const showMore = async () => focusOn(extend(await find(filter, next), filter) ?? list);
    list.append(...nodes);
    fill(more, next && action("Show more", report, showMore));
    return nodes[0];
  }

  // Changing one card also removes others that held the same words.
  async function prune(changed, [q, kind]) {
    const newest = await get(mine("/memories"), { kind, limit: MOST });
    if (q && newest.next) return; // A search may show older cards than these.
    const kept = new Set(newest.items.map(({ id }) => id));
    for (const node of [...list.children].slice(0, MOST)) {
      if (node !== changed && !kept.has(node.dataset.id)) node.remove();
    }
  }

  const add = button("Add a memory", () => addMemory(search));
  const tools = el("form.tools", { role: "search", onsubmit: search }, query, kind, submit, add);
  return [el("section.panel", { "aria-label": "Your memories" }, tools, report, list, more), search];
}
