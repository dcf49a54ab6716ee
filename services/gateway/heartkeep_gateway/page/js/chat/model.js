// Why the built-in composer is answering. Only the operator may ask, and only they can change it.

import { send } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { identity } from "../identity.js";
import { percent } from "../words.js";

const POLL_MS = 2000;
const SIMPLER = "Replies are simpler ones until the language model is ready.";

let timer;

function explanation({ generator, local_model: local }) {
  if (generator === "builtin" && !local) {
    return ["No language model is on. To run one on this machine: ", el("code", {}, "make run MODEL=local")];
  }
  if (generator !== "local" || local.state === "ready") return null;
  if (local.state === "failed") return `The language model isn’t running, so replies are simpler ones. ${local.detail}`;
  return `${SIMPLER} ${local.detail} ${local.state === "downloading" ? percent(local.progress) : ""}`;
}

export async function showModelState() {
  if (identity().token) return;
  // The chat reports a server that is down, or that wants a key.
  const status = await send("GET", "api/status").then((response) => response.json(), () => null);
  const shown = status && explanation(status);
  fill(byId("model-state"), shown).hidden = !shown;
  clearTimeout(timer);
  if (shown && status.local_model) timer = setTimeout(showModelState, POLL_MS);
}
