// The briefing: what a chat model is told of the user. Each line can be corrected or forgotten.

import { get, mine } from "../api.js";
import { cardEditor, forgetCard } from "../cards.js";
import { inCharacter } from "../character.js";
import { button, dialog, empty, form, hint } from "../controls.js";
import { announce, el, fill, focusOn } from "../dom.js";

export const TITLE = "What Heartkeep knows about me";

function lineItem(line, onChanged) {
  const node = el("li.memory");
  const card = { id: line.memory_ids[0], text: line.words };
  const back = () => focusOn(show());
  const words = () => el("p.words", { dir: "auto" }, line.text);

  function show() {
    const actions = [button("Edit", edit, "quiet"), button("Forget", askToForget, "quiet")];
    return fill(node, words(), line.words && el("div.actions", {}, actions));
  }

  function edit() {
    fill(node, cardEditor(card, () => onChanged("Corrected."), back)).querySelector("textarea").focus();
  }

  function askToForget() {
    const work = () => forgetCard(card).then(() => onChanged("Forgotten."));
    const question = form({ submit: "Forget it", work, look: "danger", cancel: back },
      words(), hint("This also removes the words that it came from, and can’t be undone."));
    fill(node, question).querySelector("button.quiet").focus();
  }

  return show();
}

/** `onChanged` is called after each correction or forgetting. */
export async function showBriefing(onChanged) {
  const body = el("div.briefing");

  // Changing one line can change others that rest on the same words.
  async function changed(what) {
    await Promise.all([load(), onChanged()]);
    focusOn(body);
    announce(what);
  }

  async function load() {
    const { sections } = await get(mine("/briefing"), inCharacter());
    fill(body, !sections.length && empty("Nothing yet."), sections.map(({ name, lines }) =>
      [el("h3", {}, name), el("ul.lines", {}, lines.map((line) => lineItem(line, changed)))]));
  }

  await load();
  dialog(TITLE, (close) => [
    hint("A chat model reads this before you write. The most sensitive things are left out until you bring them up."),
    body,
    button("Close", close, "quiet"),
  ]).classList.add("wide");
}
