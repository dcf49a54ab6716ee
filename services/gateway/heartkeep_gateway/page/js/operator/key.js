// The API, called with the operator's key. The key is kept in sessionStorage, so closing the tab signs them out.

import { send } from "../api.js";
import { field, form, heading, panel } from "../controls.js";
import { el } from "../dom.js";

const STORED = "heartkeep.operator";

export const isSignedIn = () => sessionStorage.getItem(STORED) !== null;
export const signOut = () => sessionStorage.removeItem(STORED);

export async function call(method, path, body) {
  return (await send(method, path, body, { credential: sessionStorage.getItem(STORED) })).json();
}

export function get(path, query = {}) {
  return call("GET", `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`);
}

export function signIn(onSignedIn) {
  async function work({ key }) {
    await send("GET", "api/reviews?limit=1", undefined, { credential: key.trim() }).catch((problem) => {
      throw [401, 403].includes(problem.status) ? new Error("That is not the operator’s key.") : problem;
    });
    sessionStorage.setItem(STORED, key.trim());
    onSignedIn();
  }
  const key = el("input", { name: "key", type: "password", required: true, autocomplete: "off" });
  return el("div.sheet.narrow", {},
    heading("For the operator", "This page shows who is at risk, and what they said."),
    panel("Sign in", form({ submit: "Sign in", work },
      field("Operator’s key", key, "HEARTKEEP_API_KEY. This tab keeps it until you close it."))));
}
