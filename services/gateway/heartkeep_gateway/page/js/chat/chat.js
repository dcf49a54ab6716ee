// The conversation: opening it, and taking turns.

import { call, get, me, mine, streamTurn } from "../api.js";
import { button } from "../controls.js";
import { announce, byId, el, fill } from "../dom.js";
import { wording } from "../words.js";
import { setUpComposer } from "./composer.js";
import { notice, opener, pastExchange, pendingReply, refusal, reply, said, turnReply } from "./messages.js";
import { showModelState } from "./model.js";
import { zoneOffer } from "./zone.js";

const GREETING = "Hello. How are you doing?";
// An opener and its first turn carry the same notice. Later reminders are further apart than this.
const SAME_NOTICE_MS = 30 * 60 * 1000;

function showPresence({ character = "Heartkeep", line = "Listening", mode = "present" }) {
  fill(byId("companion"), character);
  fill(byId("presence"), line);
  byId("orb").dataset.mode = mode;
}

function spoken(turn, shownNotice) {
  const lines = turn.safety.resources.map(({ name, contact }) => `${name}: ${contact}.`);
  const saved = turn.memories_saved.filter(({ kind }) => kind !== "episode").map((card) => `Saved: ${wording(card)}`);
  return [shownNotice, turn.response, ...lines, ...saved].filter(Boolean).join(" ");
}

async function sessionHistory({ session_id: session }, cursor) {
  const page = await get(mine("/history"), { session_id: session, limit: 100, cursor });
  const earlier = button("Show earlier messages", async () => {
    const entries = await sessionHistory({ session_id: session }, page.next).catch((problem) => [refusal(problem)]);
    earlier.replaceWith(...entries);
  });
  return [...(page.next ? [earlier] : []), ...page.items.reverse().flatMap(pastExchange)];
}

/** Returns the function that shows the open session, or starts one. */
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

  async function startSession() {
    const session = await call("POST", mine("/sessions"));
    lastNotice = {};
    announce(session.opening_message);
    return [freshNotice(session.notice), opener(session)];
  }

  async function resume() {
    const { items: sessions } = await get(mine("/sessions"));
    showPresence((await get("api/state", me())).presence);
    showModelState();
    const open = sessions.find((session) => !session.ended_at);
    const entries = await (open ? sessionHistory(open) : startSession());
    const isNew = sessions.every((session) => session.turns === 0);
    return [entries.length ? entries : reply(GREETING), isNew && (await zoneOffer())];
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
      const turn = await streamTurn(request, (text) => {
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

  setUpComposer((request) => inOrder(() => takeTurn(request)));
  byId("new-session").addEventListener("click", () => inOrder(() => show(startSession)));
  // A hidden log cannot scroll, and a phone's keyboard shrinks it.
  new ResizeObserver(scrollToEnd).observe(scroller);
  return () => inOrder(() => show(resume));
}
