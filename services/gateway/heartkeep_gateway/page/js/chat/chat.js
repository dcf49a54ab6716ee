// The Chat tab: opening a conversation, and what its parts tell each other.

import { call, get, me, mine, SLOW } from "../api.js";
import { chosen, inCharacter, isPresenceOf } from "../character.js";
import { button, row } from "../controls.js";
import { announce, byId, fill } from "../dom.js";
import { hasPrivateDraft, setUpComposer } from "./composer.js";
import { showEarlier } from "./earlier.js";
import { freshNotice, note, opener, refusal, reply } from "./messages.js";
import { showModelState } from "./model.js";
import { unanswered } from "./outbox.js";
import { loadPicker, memoryNote } from "./picker.js";
import { loadSafety } from "./safety.js";
import { log, recheckThread, scrollToEnd, sessionEntries } from "./thread.js";
import { setUpTurns } from "./turns.js";
import { zoneOffer } from "./zone.js";

const GREETING = "Hello. How are you doing?";
const STILL_PRIVATE = "Private is on. Private words aren’t kept, so a reload doesn’t bring them back.";
// A message may be a call for help, so it does not wait long for an opener.
const OPENER_WAIT_MS = 5000;

const ignored = () => {};

function showPresence({ character = "Heartkeep", line = "Listening", mode = "present" }) {
  fill(byId("companion"), chosen()?.name ?? character);
  fill(byId("presence"), line);
  byId("orb").dataset.mode = mode;
}

async function startSession(named = inCharacter()) {
  const session = await call("POST", mine("/sessions"), named, SLOW);
  announce(session.opening_message);
  return [freshNotice(session.notice, { anew: true }), opener(session)];
}

/** `fellBack` says why the character has changed, if that was not the user's choice. */
async function resume(fellBack) {
  const explanation = (await loadPicker()) ?? fellBack;
  // The choice may change again meanwhile, and one character's lack of a session must not end another's.
  const character = chosen();
  const named = inCharacter(character);
  const { items: sessions } = await get(mine("/sessions"), named);
  const { presence } = await get("api/state", { ...me(), ...named });
  showPresence(isPresenceOf(character, presence) ? presence : {});
  showModelState();
  const open = sessions.find((session) => !session.ended_at);
  // A message that is on its way opens a session itself, which another would end.
  const starts = !open && !unanswered().length;
  const entries = open ? await sessionEntries({ session_id: open.session_id, ...named }) : [];
  if (starts) entries.push(...(await startSession(named)));
  const isNew = sessions.every((session) => session.turns === 0);
  // The refusal of a message explains it too, and may carry crisis lines.
  const untold = !log.querySelector(".refusal.of-message") && explanation;
  if (untold) announce(untold);
  return [
    character && note(memoryNote(character)),
    entries.length ? entries : reply(GREETING),
    isNew && (await zoneOffer()),
    byId("private").checked && note(STILL_PRIVATE),
    note(untold),
  ];
}

/** Returns the function that shows the chosen character's open session, or starts one. */
export function setUpChat() {
  let opening = Promise.resolve();
  const opened = () => Promise.race([opening, new Promise((resolve) => setTimeout(resolve, OPENER_WAIT_MS))]);
  const turns = setUpTurns(opened, (turn) => {
    showPresence(turn.state.presence);
    log.querySelector(".refusal.of-new-session")?.remove();
    if (turn.degraded.includes("llm")) showModelState();
    if (turn.memories_forgotten) recheckThread().catch(ignored);
  });

  /** Replace the log, but for the messages that are waiting, and whatever is said meanwhile. */
  async function replaceLog(entries) {
    const old = log.querySelectorAll(":scope > :not(.unanswered, .pending, .of-message)");
    try {
      const nodes = (await entries()).flat().filter(Boolean);
      for (const node of old) node.remove();
      const shown = new Set([...log.children].map(({ dataset }) => dataset.turn).filter(Boolean));
      log.prepend(...nodes.filter(({ dataset }) => !shown.has(dataset.turn)));
    } catch (problem) {
      const retry = () => {
        byId("scroller").focus();
        show(entries).then(turns.retry);
      };
      log.querySelector(".refusal:not(.of-message)")?.remove();
      const node = refusal(problem, null, row(button("Try again", retry)));
      node.classList.toggle("of-new-session", entries === startSession);
      log.append(node);
    }
    scrollToEnd();
  }

  const show = (entries) => (opening = opening.then(() => replaceLog(entries)));

  async function startAnother({ currentTarget: control }) {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true";
    await turns.idle();
    if (!unanswered().length) log.querySelector(".of-message")?.remove();
    await show(startSession);
    control.ariaDisabled = null;
  }

  setUpComposer(turns.send);
  byId("character").addEventListener("change", () => (opening = opening.then(() => fill(log))));
  byId("new-session").addEventListener("click", startAnother);
  byId("earlier").addEventListener("click", showEarlier);
  document.addEventListener("cardchanged", () => recheckThread().catch(ignored));
  // Another tab or device may have been used meanwhile.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && log.isConnected) Promise.all([loadSafety(), recheckThread()]).catch(ignored);
  });
  addEventListener("online", () => log.isConnected && turns.retry());
  addEventListener("beforeunload", (event) => {
    if (log.isConnected && (hasPrivateDraft() || unanswered().some((one) => one.private))) event.preventDefault();
  });
  // A hidden log cannot scroll, and a phone's keyboard or the crisis box shrinks it.
  new ResizeObserver(() => scrollToEnd()).observe(byId("scroller"));

  return (fellBack) => {
    loadSafety().catch(ignored);
    const shown = show(() => resume(fellBack));
    // A deleted character's refusal must stay in view, and the messages behind it are being sent already.
    if (!fellBack) shown.then(turns.retry);
    return shown;
  };
}
