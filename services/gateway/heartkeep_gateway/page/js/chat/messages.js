// The entries of the conversation.

import { call, me } from "../api.js";
import { action, outcome } from "../controls.js";
import { el, icon } from "../dom.js";
import { counted, named } from "../words.js";
import { ANYWHERE, helpLines, withLinks } from "./help.js";
import { memoriesSaved, memoriesUsed } from "./remembered.js";

const speaker = (name) => el("span.unseen", {}, `${name}: `);
const words = (text) => el("p.words", { dir: "auto" }, text || el("em.hint", {}, "Forgotten"));
const composerLabel = (generator) =>
  generator === "builtin" && el("span.label", { title: "Written without a language model" }, named(generator));

export const note = (text) => text && el("p.note", {}, text);
export const notice = (text) => el("p.notice", {}, text);

export const said = (text, isPrivate) =>
  el(isPrivate ? "div.said.private" : "div.said", {},
    speaker("You"), words(text), isPrivate && el("small", {}, "Private"));

export const reply = (text, ...below) => el("div.reply", {}, speaker("Companion"), words(text), below);

export const opener = (session) =>
  reply(session.opening_message, el("div.meta", {}, memoriesUsed(session.memories_used)));

/** A reply that is still being written, and the function that adds to it. */
export function pendingReply() {
  const text = el("p.words", { dir: "auto" });
  return [el("div.reply.pending", { "aria-busy": "true" }, text), (piece) => text.append(piece)];
}

export function turnReply(turn, isPrivate) {
  const { notable, folded } = memoriesSaved(turn.memories_saved);
  return reply(turn.response,
    turn.safety.resources.length > 0 && helpLines(turn.safety.resources),
    notable,
    turn.memories_forgotten > 0 && note(`Forgot ${counted(turn.memories_forgotten, "memory", "memories")}.`),
    note(shortfall(turn, isPrivate)),
    el("div.meta", {},
      turn.stored && thumbs(turn.turn_id), composerLabel(turn.generator), folded, memoriesUsed(turn.memories_used)));
}

function shortfall({ stored, degraded, memories_forgotten: forgotten }, isPrivate) {
  if (!stored && !isPrivate && !forgotten) return "This message wasn’t saved, so it won’t be remembered later.";
  if (degraded.includes("llm")) return "The language model didn’t answer, so this reply is a simpler one.";
  return degraded.length > 0 && "Part of Heartkeep was unavailable, so this reply may have missed something.";
}

/** The history holds no list of crisis lines, so those in the reply's own words become links. */
export const pastExchange = (past) => [
  said(past.message),
  reply(past.level === "crisis" && past.response ? withLinks(past.response) : past.response,
    past.response && el("div.meta", {}, thumbs(past.turn_id, past.feedback), composerLabel(past.generator))),
];

/** A message that got no reply. It may have been a call for help, so the lines come with it. */
export function refusal(problem, consolation) {
  const { response, safety, help = problem.status === 0 ? ANYWHERE : [] } = problem.body ?? {};
  const lines = safety?.resources?.length ? safety.resources : help;
  return el("div.refusal", {},
    response && reply(response),
    el("p.failed", { role: "alert" }, problem.message, el("small", {}, consolation)),
    lines.length > 0 && helpLines(lines, response ? undefined : "If you need someone now"));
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
