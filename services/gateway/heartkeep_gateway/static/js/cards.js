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
  await call("DELETE", pathOf(card));
  changed(card.id, null);
}

export function cardEditor(card, onSaved, cancel) {
  async function work({ text, exact }) {
    const corrected = await call("PATCH", pathOf(card), { text, exact_value: exact });
    changed(card.id, corrected);
    onSaved(corrected);
  }
  const words = (name, text) => el("textarea", { name, rows: 2, required: true, dir: "auto" }, text);
  return form({ submit: "Save", work, cancel },
    field("Memory", words("text", card.text)),
    card.exact_value && field("Exact words", words("exact", card.exact_value)));
}
