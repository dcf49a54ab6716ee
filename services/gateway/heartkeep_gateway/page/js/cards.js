// Changing a memory, from the chat or from the list.

import { call, mine } from "./api.js";
import { helpLines } from "./chat/help.js";
import { button, dialog, field, form } from "./controls.js";
import { el } from "./dom.js";

const pathOf = (card) => mine(`/memories/${encodeURIComponent(card.id)}`);
const changed = (id, card) => document.dispatchEvent(new CustomEvent("cardchanged", { detail: { id, card } }));

/** `listener` is handed the corrected card, or null once it is forgotten. */
export function watchCard({ id }, listener) {
  document.addEventListener("cardchanged", ({ detail }) => detail.id === id && listener(detail.card));
}

/** Adds or corrects a card. Words that show a crisis get its reply, whether or not the card was saved. */
export async function writeCard(method, path, edit) {
  const answer = ({ response, safety }) => response && dialog("Before you go on", (close) =>
    el("div", {}, el("p.words", { dir: "auto" }, response), helpLines(safety.resources),
      el("a", { href: "#/chat", onclick: close }, "Answer in the chat"), button("Close", close, "quiet")));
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
