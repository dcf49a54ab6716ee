// Sending messages, and showing what comes of each.

import { streamTurn } from "../api.js";
import { characters, chosen } from "../character.js";
import { button, row } from "../controls.js";
import { announce, byId } from "../dom.js";
import { wording } from "../words.js";
import { lowerKeyboard, putBack } from "./composer.js";
import { freshNotice, ofTurn, pendingReply, refusal, said, turnReply } from "./messages.js";
import { watchOutage } from "./outage.js";
import { enqueue, settle, unanswered } from "./outbox.js";
import { showSafety } from "./safety.js";
import { log, scrollToEnd } from "./thread.js";

// The same words would be refused again, so they go back to be changed.
const REFUSED_FOR_GOOD = [400, 404, 409, 413, 422];
const WILL_BE_SENT = "Keep this page open, and your message will be sent once it is back.";

function spoken(turn, shownNotice) {
  const lines = turn.safety.resources.map(({ name, contact }) => `${name}: ${contact}.`);
  const saved = turn.memories_saved.filter(({ kind }) => kind !== "episode").map((card) => `Saved: ${wording(card)}`);
  return [shownNotice, turn.response, ...lines, ...saved].filter(Boolean).join(" ");
}

/** One for a character that is gone is sent too, so that its refusal gives the words back. */
const belongsHere = ({ character }) =>
  character === chosen()?.id || (character && !characters().some(({ id }) => id === character));

/** `ready` gives a promise that a message waits for. `onTurn` is handed each turn. */
export function setUpTurns(ready, onTurn) {
  const bubbles = new WeakMap();
  const underWay = new Map();
  const stalled = () => unanswered().filter((request) => belongsHere(request) && !underWay.has(request));
  const clearFailures = () => log.querySelectorAll(".refusal.of-message").forEach((node) => node.remove());

  function bubbleOf(request) {
    if (!bubbles.has(request)) bubbles.set(request, said(request.message, { isPrivate: request.private }));
    const bubble = bubbles.get(request);
    bubble.classList.add("unanswered");
    if (!bubble.isConnected) log.append(bubble);
    return bubble;
  }

  function answered(request, bubble, pending, turn) {
    settle(request);
    // After a reload, the history may have shown this turn already.
    log.querySelectorAll(`[data-turn="${CSS.escape(turn.turn_id)}"]`).forEach((node) => node.remove());
    ofTurn(turn, bubble).classList.remove("unanswered");
    const shownNotice = freshNotice(turn.notice);
    pending.replaceWith(...[shownNotice, turnReply(turn, request.private)].filter(Boolean));
    showSafety(turn.safety);
    if (turn.state.strategy === "crisis_protocol") lowerKeyboard();
    announce(spoken(turn, shownNotice?.textContent));
    onTurn(turn);
  }

  function failed(request, bubble, problem) {
    const isFinal = REFUSED_FOR_GOOD.includes(problem.status);
    if (isFinal) {
      settle(request);
      bubble.remove();
      putBack(request);
    }
    if (problem.body?.safety) showSafety(problem.body.safety);
    const node = isFinal
      ? refusal(problem, "Your message is back in the box below.")
      : refusal(problem, "Your message is waiting above.",
          row(button("Try again", fromButton(retry)), button("Discard", fromButton(discard), "quiet")));
    // A crisis reply that came with an earlier refusal stays.
    log.querySelectorAll(".refusal.of-message:not(:has(.reply))").forEach((earlier) => earlier.remove());
    node.classList.add("of-message");
    log.append(node);
  }

  /** `after` is the outcome of the message before, and the result is this one's: the problem, if there was one. */
  async function take(request, after) {
    const [bubble, [pending, addText]] = [bubbleOf(request), pendingReply()];
    bubble.after(pending);
    try {
      const [earlier] = await Promise.all([after, ready()]);
      if (earlier?.status === 0) throw earlier;
      answered(request, bubble, pending, await streamTurn(request, (text) => scrollToEnd(() => addText(text))));
    } catch (problem) {
      pending.remove();
      failed(request, bubble, problem);
      return problem;
    } finally {
      underWay.delete(request);
      if (stalled().length) sendOnceBack();
      byId("character").disabled = underWay.size > 0;
      scrollToEnd();
    }
  }

  /** Send whatever has had no reply, in order. A new message need not wait for a reply that is being written. */
  function retry() {
    let last;
    if (stalled().length) clearFailures();
    for (const request of stalled()) underWay.set(request, (last = take(request, last)));
    // Its reply must not be swept away unread.
    byId("character").disabled = underWay.size > 0;
    scrollToEnd();
  }

  function sendOnceBack() {
    function onAway() {
      const consolation = log.querySelector(".refusal.of-message:last-child .failure small");
      if (consolation && consolation.textContent !== WILL_BE_SENT) consolation.textContent = WILL_BE_SENT;
    }
    watchOutage({ matters: () => log.isConnected && stalled().length > 0, onAway, onBack: retry });
  }

  function discard() {
    for (const request of stalled()) {
      bubbles.get(request)?.remove();
      settle(request);
    }
    clearFailures();
  }

  const fromButton = (work) => () => {
    work();
    byId("scroller").focus();
  };

  function send(draft) {
    // Someone who types the same words again means the same message, which may have been stored already.
    const isRetyped = stalled().some((one) => one.message === draft.message && one.private === draft.private);
    if (draft.message && !isRetyped) enqueue(draft);
    retry();
  }

  return { send, retry, idle: () => Promise.all(underWay.values()) };
}
