// One review: the stored turns around it, and the operator's decision. Words are fetched only here.

import { action, button, dialog, empty, hint, outcome, row } from "../controls.js";
import { announce, el, fill } from "../dom.js";
import { named } from "../words.js";
import { call, get } from "./key.js";
import { levelTag, moment, standing, summary } from "./review_words.js";

const DECISIONS = [
  ["Acknowledge", { status: "acknowledged" }, ["open"], "primary"],
  ["Close as confirmed", { status: "closed", outcome: "confirmed" }, ["open", "acknowledged"]],
  ["Close as a false alarm", { status: "closed", outcome: "false_alarm" }, ["open", "acknowledged"]],
  ["Reopen", { status: "open" }, ["acknowledged", "closed"]],
];
const NO_WORDS = "No words are stored. They were private, refused or typed outside a chat, or memory was off or down.";
const LOGGED = "This look has been logged. Private and refused messages are not stored, so any are missing here.";
const GROWN = "Nothing was saved, because more risk has been found since you opened this. Read it again.";

const words = (look, speaker, text, missing) =>
  el(`p.${look}`, { dir: "auto" }, el("span.unseen", {}, `${speaker}: `), text || el("em.hint", {}, missing));

const exchange = (turn) =>
  el(turn.in_spell ? "div.exchange.in-spell" : "div.exchange", {},
    el("small", {}, [
      moment(turn.at),
      turn.level !== "none" && named(turn.level),
      turn.character && `to ${turn.character}`,
    ].filter(Boolean).join(" · ")),
    words("theirs", "User", turn.message, "Forgotten"),
    turn.message && words("ours", "Companion", turn.response, "No reply is stored"));

async function turnsOf(path) {
  const turns = [];
  let cursor = null;
  do {
    const page = await get(`${path}/turns`, { cursor });
    turns.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return turns;
}

/** `onClosed` is called once the dialog has gone. */
export function openReview(id, user, onClosed) {
  const path = `api/reviews/${encodeURIComponent(id)}`;
  const [about, decisions, report] = [el("p"), row(), outcome()];
  const transcript = el("div.exchanges", { role: "region", "aria-label": "Stored turns", tabindex: 0 }, hint("One moment…"));
  const leave = button("Back", () => node.close(), "quiet");
  const node = dialog(`Review of ${user}`, () => [about, transcript, report, fill(decisions, leave)]);
  node.classList.add("wide", "reading");
  node.addEventListener("close", onClosed);
  // The second half of a double tap on Read may land on a decision.
  decisions.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });

  const decide = (review, change) => async () => {
    try {
      announce(`${user}: ${standing(await call("PATCH", path, { ...change, detections: review.detections }))}.`);
      node.close();
    } catch (problem) {
      if (problem.status !== 409) throw problem;
      await load(-1);
      throw new Error(GROWN);
    }
  };

  // The review first: a turn that comes in between then makes a decision on it fail, and is never passed over.
  // `place` says which of the spell's turns to bring into view, as those before it may fill the screen.
  async function load(place) {
    const review = await get(path);
    const turns = await turnsOf(path);
    fill(about, levelTag(review.level), el("small", {}, ` ${standing(review)} · ${summary(review)}`));
    fill(transcript, turns.length > 0 ? [hint(LOGGED), turns.map(exchange)] : empty(NO_WORDS));
    const open = DECISIONS.filter(([, , from]) => from.includes(review.status));
    fill(decisions, open.map(([label, change, , look]) => action(label, report, decide(review, change), look)), leave);
    transcript.focus();
    [...transcript.querySelectorAll(".in-spell")].at(place)?.scrollIntoView({ block: "start" });
  }

  load(0).catch((problem) => fill(transcript, el("p.failed", { role: "alert" }, problem.message)));
}
