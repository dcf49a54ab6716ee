// The conversation: opening it, and taking turns.

import { call, get, me, mine, streamTurn } from "../api.js";
import { chosen, inCharacter, isPresenceOf } from "../character.js";
import { button } from "../controls.js";
import { announce, byId, el, fill } from "../dom.js";
import { wording } from "../words.js";
import { setUpComposer } from "./composer.js";
import { note, notice, opener, pastExchange, pendingReply, refusal, reply, said, turnReply } from "./messages.js";
import { showModelState } from "./model.js";
import { loadPicker, memoryNote } from "./picker.js";
import { zoneOffer } from "./zone.js";

const GREETING = "Hello. How are you doing?";
// An opener and its first turn carry the same notice. Later reminders are further apart than this.
const SAME_NOTICE_MS = 30 * 60 * 1000;

function showPresence({ character = "Heartkeep", line = "Listening", mode = "present" }) {
  fill(byId("companion"), chosen()?.name ?? character);
  fill(byId("presence"), line);
  byId("orb").dataset.mode = mode;
}

function spoken(turn, shownNotice) {
  const lines = turn.safety.resources.map(({ name, contact }) => `${name}: ${contact}.`);
  const saved = turn.memories_saved.filter(({ kind }) => kind !== "episode").map((card) => `Saved: ${wording(card)}`);
  return [shownNotice, turn.response, ...lines, ...saved].filter(Boolean).join(" ");
}

async function sessionHistory(query, cursor) {
  const page = await get(mine("/history"), { ...query, limit: 100, cursor });
  const earlier = button("Show earlier messages", async () => {
    const entries = await sessionHistory(query, page.next).catch((problem) => [refusal(problem)]);
    earlier.replaceWith(...entries);
  });
  return [...(page.next ? [earlier] : []), ...page.items.reverse().flatMap(pastExchange)];
}

/** Returns the function that shows the chosen character's open session, or starts one. */
export function setUpChat() {
  const [log, scroller] = [byId("log"), byId("scroller")];
  const scrollToEnd = () => (scroller.scrollTop = scroller.scrollHeight);
  let lastNotice = {};
  let lastWork = Promise.resolve();
  // Opening a session and taking a turn both write to the log, so they wait for each other.
  const inOrder = (work) => (lastWork = lastWork.then(work));

  function freshNotice(text) {
    if (!text || (text === lastNotice.text && Date.now() - lastNotice.at < SAME_NOTICE_MS)) return null;
    lastNotice = { text, at: Date.now() };
    return notice(text);
  }

  async function startSession(named = inCharacter()) {
    const session = await call("POST", mine("/sessions"), named);
    lastNotice = {};
    announce(session.opening_message);
    return [freshNotice(session.notice), opener(session)];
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
    const entries = await (open ? sessionHistory({ session_id: open.session_id, ...named }) : startSession(named));
    const isNew = sessions.every((session) => session.turns === 0);
    // The refusal of a message explains it too, and may carry crisis lines.
    const refused = explanation && log.querySelector(".refusal:not(:has(> button))");
    if (explanation && !refused) announce(explanation);
    return [
      character && note(memoryNote(character)),
      entries.length ? entries : reply(GREETING),
      isNew && (await zoneOffer()),
      refused || note(explanation),
    ];
  }

  async function show(entries) {
    try {
      fill(log, await entries());
    } catch (problem) {
      const retry = button("Try again", () => inOrder(() => show(entries)));
      log.querySelector(".refusal")?.remove();
      log.append(el("div.refusal", {}, refusal(problem), retry));
    }
    scrollToEnd();
  }

  async function takeTurn(request) {
    const message = said(request.message, request.private);
    const [pending, addText] = pendingReply();
    log.querySelector(".refusal")?.remove();
    log.append(message, pending);
    scrollToEnd();
    try {
      const turn = await streamTurn({ ...request, ...inCharacter() }, (text) => {
        addText(text);
        scrollToEnd();
      });
      const shownNotice = freshNotice(turn.notice);
      pending.replaceWith(...[shownNotice, turnReply(turn, request.private)].filter(Boolean));
      showPresence(turn.state.presence);
      if (turn.degraded.includes("llm")) showModelState();
      announce(spoken(turn, shownNotice?.textContent));
      return true;
    } catch (problem) {
      message.remove();
      pending.replaceWith(refusal(problem, "Your message is still in the box below."));
      return false;
    } finally {
      scrollToEnd();
    }
  }

  setUpComposer((request) => {
    // A message goes to the character that it was written to, and its reply is not swept away unread.
    byId("character").disabled = true;
    return inOrder(() => takeTurn(request)).finally(() => (byId("character").disabled = false));
  });
  byId("character").addEventListener("change", () => inOrder(() => fill(log)));
  byId("new-session").addEventListener("click", () => inOrder(() => show(startSession)));
  // A hidden log cannot scroll, and a phone's keyboard shrinks it.
  new ResizeObserver(scrollToEnd).observe(scroller);
  return (fellBack) => inOrder(() => show(() => resume(fellBack)));
}
