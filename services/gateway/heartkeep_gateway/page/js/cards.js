// Changing a memory, from the chat or from the list.

import { call, mine } from "./api.js";
import { field, form } from "./controls.js";
import { el } from "./dom.js";

const pathOf = (card) => mine(`/memories/${encodeURIComponent(card.id)}`);
const changed = (id, card) => document.dispatchEvent(new CustomEvent("cardchanged", { detail: { id, card } }));

/** `listener` is handed the corrected card, or null once it is forgotten. */
export function watchCard({ id }, listener) {
  document.addEventListener("cardchanged", ({ detail }) => detail.id === id && listener(detail.card));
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
    const corrected = await call("PATCH", pathOf(card), { text, exact_value: exact });
    changed(card.id, corrected);
    onSaved(corrected);
  }
  const words = (name, text) => el("textarea", { name, rows: 2, required: true, dir: "auto" }, text);
  return form({ submit: "Save", work, cancel },
    quoteAt < 0 && field("Memory", words("text", card.text)),
    card.exact_value && field("Exact words", words("exact", card.exact_value)));
}
