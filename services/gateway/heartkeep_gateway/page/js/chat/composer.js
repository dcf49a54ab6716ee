// The box that a message is written in.

import { byId } from "../dom.js";

// crypto.randomUUID is missing on plain HTTP.
const newRequestId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** `deliver` is handed each request, and says whether it got a reply. If not, the draft is put back. */
export function setUpComposer(deliver) {
  const [form, box, send] = ["composer", "message", "send"].map(byId);
  let unanswered = null;

  function write(text) {
    box.value = text;
    fit();
  }

  function fit() {
    box.style.height = "auto";
    box.style.height = box.scrollHeight ? `${box.scrollHeight}px` : "";
  }

  async function submit(event) {
    event.preventDefault();
    const draft = { message: box.value.trim(), private: byId("private").checked };
    if (!draft.message || send.ariaDisabled === "true") return;
    // The first try may have been stored, so a retry keeps its id and gets the same turn.
    const isRetry = unanswered?.message === draft.message && unanswered.private === draft.private;
    const request = isRetry ? unanswered : { ...draft, request_id: newRequestId() };
    write("");
    box.focus();
    send.ariaDisabled = "true";
    unanswered = (await deliver(request)) ? null : request;
    if (unanswered) write([request.message, box.value].filter(Boolean).join("\n"));
    send.ariaDisabled = null;
  }

  form.addEventListener("submit", submit);
  box.addEventListener("input", fit);
  box.addEventListener("keydown", (event) => {
    const onTouchScreen = matchMedia("(pointer: coarse)").matches;
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !onTouchScreen) submit(event);
  });
}
