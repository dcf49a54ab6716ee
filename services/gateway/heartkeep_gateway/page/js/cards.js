// Changing a memory, from the chat or from the list.

import { call, get, mine } from "./api.js";
import { helpLines } from "./chat/help.js";
import { showSafety } from "./chat/safety.js";
import { button, dialog, field, form } from "./controls.js";
import { el } from "./dom.js";
import { wording } from "./words.js";

const pathOf = (card) => mine(`/memories/${encodeURIComponent(card.id)}`);
const IDS_AT_ONCE = 100;

let watches = [];

/** While `node` is in the page, `listener` is handed the corrected card, or null once it is forgotten. */
export const watchCard = (card, node, listener) => watches.push({ card, node, listener });

function tell(id, now) {
  for (const watch of watches.filter(({ card }) => card?.id === id && wording(card) !== (now && wording(now)))) {
    watch.card = now;
    watch.listener(now);
  }
}

function changed(id, now) {
  tell(id, now);
  document.dispatchEvent(new Event("cardchanged"));
}

/** Those that are left, by id. Only the server knows which went with another, or at a word in the chat. */
export async function cardsNow(ids) {
  const found = new Map();
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
    const { items } = await get(mine("/memories"), { id: ids.slice(start, start + IDS_AT_ONCE), limit: IDS_AT_ONCE });
    for (const card of items) found.set(card.id, card);
  }
  return found;
}

export async function recheckCards() {
  watches = watches.filter(({ card, node }) => card && node.isConnected);
  const ids = [...new Set(watches.map(({ card }) => card.id))];
  const now = await cardsNow(ids);
  for (const id of ids) tell(id, now.get(id) ?? null);
}

/** Adds or corrects a card. Words that show a crisis get its reply, whether or not the card was saved. */
export async function writeCard(method, path, edit) {
  function answer({ response, safety }) {
    if (!response) return;
    showSafety(safety);
    dialog("Before you go on", (close) => [
      el("p.words", { dir: "auto" }, response),
      helpLines(safety.resources),
      el("div.row.spread", {},
        el("a", { href: "#/chat", onclick: close }, "Answer in the chat"), button("Close", close, "quiet")),
    ]);
  }
  try {
    const card = await call(method, path, edit);
    answer(card);
    return card;
  } catch (problem) {
    answer(problem.body ?? {});
    throw problem;
  }
}

export async function forgetCard(card) {
  // It may have gone already, with another card made from the same words.
  await call("DELETE", pathOf(card)).catch((problem) => problem.status === 404 || Promise.reject(problem));
  changed(card.id, null);
}

export function cardEditor(card, onSaved, cancel) {
  // Where the text quotes the exact words, only they are edited, so that the two cannot disagree.
  const quoteAt = card.exact_value ? card.text.lastIndexOf(card.exact_value) : -1;
  const quoting = (exact) => card.text.slice(0, quoteAt) + exact + card.text.slice(quoteAt + card.exact_value.length);

  async function work({ exact, text = quoting(exact) }) {
    const corrected = await writeCard("PATCH", pathOf(card), { text, exact_value: exact });
    changed(card.id, corrected);
    onSaved(corrected);
  }
  const words = (name, text) => el("textarea", { name, rows: 2, required: true, dir: "auto" }, text);
  return form({ submit: "Save", work, cancel },
    quoteAt < 0 && field("Memory", words("text", card.text)),
    card.exact_value && field("Exact words", words("exact", card.exact_value)));
}
