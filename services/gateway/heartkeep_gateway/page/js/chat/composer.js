// The box that a message is written in. A reload keeps the Private switch, and the draft unless it is private.

import { byId } from "../dom.js";
import { keep, kept } from "../kept.js";

const [form, box, privately] = ["composer", "message", "private"].map(byId);

const onTouchScreen = () => matchMedia("(pointer: coarse)").matches;

function fit() {
  box.style.height = "auto";
  box.style.height = box.scrollHeight ? `${box.scrollHeight}px` : "";
}

function changed() {
  fit();
  keep("draft", privately.checked ? { private: true } : { message: box.value });
}

export const hasPrivateDraft = () => privately.checked && box.value.trim() !== "";

/** It would cover most of a reply that must be read. Someone who is typing keeps it. */
export function lowerKeyboard() {
  if (onTouchScreen() && !box.value) box.blur();
}

/** Ahead of whatever has been written since. If either is private, both are. */
export function putBack({ message, private: isPrivate }) {
  box.value = [message, box.value].filter(Boolean).join("\n");
  privately.checked ||= Boolean(isPrivate);
  changed();
}

/** `onSend` is handed each draft, even an empty one. */
export function setUpComposer(onSend) {
  function submit(event) {
    event.preventDefault();
    onSend({ message: box.value.trim(), private: privately.checked });
    box.value = "";
    changed();
    box.focus();
  }

  if (kept("draft")) putBack(kept("draft"));
  byId("skip").addEventListener("click", () => box.focus());
  form.addEventListener("submit", submit);
  form.addEventListener("input", changed);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !onTouchScreen()) submit(event);
  });
  // It has no height to fit while another tab is open, and its lines break elsewhere once a phone is turned.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(byId("chat"));
}
