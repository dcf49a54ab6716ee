// What a reply drew on, and what a turn saved.

import { cardEditor, forgetCard, watchCard } from "../cards.js";
import { action, button, outcome } from "../controls.js";
import { announce, el, fill, focusOn, icon } from "../dom.js";
import { counted, day, wording } from "../words.js";

const reveal = ({ target }) => target.scrollIntoView({ block: "nearest" });
const disclosure = (summary, content) => el("details.used", { ontoggle: reveal }, el("summary", {}, summary), content);

export function memoriesUsed(cards) {
  if (!cards.length) return null;
  const items = cards.map((card) => {
    const item = el("li");
    const show = (now) => fill(item, now ? [wording(now), " ", el("small", {}, day(now.said_at))] : "Since forgotten");
    watchCard(card, item, show);
    return show(card);
  });
  return disclosure(`Drew on ${counted(cards.length, "memory", "memories")}`, el("ul", {}, items));
}

/** Nearly every message leaves an episode, so that is folded away, or left to go with the card made from it. */
export function memoriesSaved(cards) {
  const notable = cards.filter((card) => card.kind !== "episode");
  if (notable.length || !cards.length) return { notable: notable.map(savedCard) };
  return { folded: disclosure("Noted", cards.map(savedCard)) };
}

function savedCard(card) {
  const node = el("div.saved");

  function show() {
    if (!card) return fill(node, icon("bookmark"), el("p", {}, "Forgotten."));
    const report = outcome();
    return fill(node,
      icon("bookmark"),
      el("p", {}, el("small", {}, "Saved to memory"), el("span", { dir: "auto" }, wording(card))),
      el("div.row", {}, button("Edit", edit, "quiet"), action("Undo", report, undo, "quiet")),
      report);
  }

  function edit() {
    const back = () => focusOn(show());
    fill(node, cardEditor(card, back, back)).querySelector("textarea").focus();
  }

  async function undo() {
    await forgetCard(card);
    focusOn(node);
    announce("Forgotten.");
  }

  watchCard(card, node, (now) => {
    card = now;
    show();
  });
  return show();
}
