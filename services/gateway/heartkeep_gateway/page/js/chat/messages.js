// The entries of the conversation.

import { call, me } from "../api.js";
import { watchCard } from "../cards.js";
import { action, outcome } from "../controls.js";
import { el, fill, icon } from "../dom.js";
import { counted, named } from "../words.js";
import { helpLines, withLinks } from "./help.js";
import { memoriesSaved, memoriesUsed } from "./remembered.js";
import { knownLines } from "./safety.js";

// An opener and its first turn carry the same notice. Later reminders are further apart than this.
const SAME_NOTICE_MS = 30 * 60 * 1000;

let lastNotice = {};

const speaker = (name) => el("span.unseen", {}, `${name}: `);
const forgotten = () => el("em.hint", {}, "Forgotten");
const words = (text) => el("p.words", { dir: "auto" }, text || forgotten());
const replyWords = (text, strategy) => (text && strategy === "crisis_protocol" ? withLinks(text) : text);
const composerLabel = (generator) =>
  generator === "builtin" && el("span.label", { title: "Written without a language model" }, named(generator));

export const note = (text) => text && el("p.note", {}, text);
export const notice = (text) => el("p.notice", {}, text);

export function freshNotice(text, { anew } = {}) {
  if (!text || (!anew && text === lastNotice.text && Date.now() - lastNotice.at < SAME_NOTICE_MS)) return null;
  lastNotice = { text, at: Date.now() };
  return notice(text);
}

/** `name` is that of a speaker in an imported transcript. */
export const said = (text, { isPrivate, name } = {}) =>
  el(isPrivate ? "div.said.private" : "div.said", {},
    name ? el("small", { dir: "auto" }, name) : speaker("You"), words(text), isPrivate && el("small", {}, "Private"));

export const reply = (text, ...below) => el("div.reply", {}, speaker("Companion"), words(text), below);

/** Mark an entry as part of a turn, and, if that is stored, of its session. */
export function ofTurn({ turn_id: turn, session_id: session, stored = true }, node) {
  Object.assign(node.dataset, stored ? { turn, session } : { turn });
  return node;
}

/** Give an entry the words that are now stored for it. */
export function reword(node, past) {
  const text = node.matches(".said") ? past.message : past.response;
  const shown = node.querySelector(".words");
  if (shown.textContent === text) return;
  fill(shown, (node.matches(".said") ? text : replyWords(text, past.strategy)) || forgotten());
}

/** Words that are stored nowhere go with any card that they drew on. */
function restingOn(cards, node) {
  for (const card of cards) watchCard(card, node, () => fill(node.querySelector(".words"), forgotten()));
  return node;
}

export const opener = ({ opening_message: text, memories_used: used }) =>
  restingOn(used, reply(text, el("div.meta", {}, memoriesUsed(used))));

/** A reply that is still being written, and the function that adds to it. */
export function pendingReply() {
  const text = el("p.words", { dir: "auto" });
  return [el("div.reply.pending", { "aria-busy": "true" }, text), (piece) => text.append(piece)];
}

export function turnReply(turn, isPrivate) {
  const { notable, folded } = memoriesSaved(turn.memories_saved);
  const node = reply(replyWords(turn.response, turn.state.strategy),
    notable,
    turn.memories_forgotten > 0 && note(`Forgot ${counted(turn.memories_forgotten, "memory", "memories")}.`),
    note(shortfall(turn, isPrivate)),
    el("div.meta", {},
      turn.stored && thumbs(turn.turn_id), composerLabel(turn.generator), folded, memoriesUsed(turn.memories_used)));
  return restingOn(turn.stored ? [] : turn.memories_used, ofTurn(turn, node));
}

function shortfall({ stored, degraded, memories_forgotten: removed }, isPrivate) {
  if (!stored && !isPrivate && !removed) return "This message wasn’t saved, so it won’t be remembered later.";
  if (degraded.includes("llm")) return "The language model didn’t answer, so this reply is a simpler one.";
  return degraded.length > 0 && "Part of Heartkeep was unavailable, so this reply may have missed something.";
}

export function pastExchange(past) {
  const { message, response, generator } = past;
  // An imported message need not have had a reply, nor a reply a message.
  const entries = generator === "imported"
    ? [(message || !response) && said(message, { name: past.speaker }), response && reply(response)]
    : [said(message), reply(replyWords(response, past.strategy),
        response && el("div.meta", {}, thumbs(past.turn_id, past.feedback), composerLabel(generator)))];
  return entries.filter(Boolean).map((node) => ofTurn(past, node));
}

/** A message that got no reply. It may have been a call for help, so the lines come with it. */
export function refusal(problem, consolation, ...controls) {
  const { response, help } = problem.body ?? {};
  // A failing server may not know the user's country.
  const lines = (problem.status < 500 && help) || knownLines();
  return el("div.refusal", {},
    response && reply(withLinks(response)),
    helpLines(lines, "If you need someone now"),
    el("div.failure", {}, el("p.failed", { role: "alert" }, problem.message, el("small", {}, consolation)), controls));
}

function thumbs(turnId, feedback) {
  const report = outcome();
  const choices = Object.entries({ helpful: "This helped", unhelpful: "This didn’t help" }).map(([verdict, label]) => {
    async function rate() {
      await call("POST", "api/feedback", { ...me(), turn_id: turnId, helpful: verdict === "helpful" });
      for (const other of choices) other.setAttribute("aria-pressed", other === choice);
    }
    const choice = action(icon("thumb"), report, rate, `thumb.${verdict}`);
    return Object.assign(choice, { title: label, ariaLabel: label, ariaPressed: String(verdict === feedback) });
  });
  return el("div.thumbs", {}, choices, report);
}
