// What this tab keeps through a reload, for one user. A browser may write it to disk, so no private words go here.

import { identity } from "./identity.js";

const STORED = "heartkeep.kept";

let owner = identity().user;

function everything() {
  const found = JSON.parse(sessionStorage.getItem(STORED));
  return found?.owner === owner ? found : { owner };
}

export const kept = (name) => everything()[name];

export function keep(name, value) {
  try {
    if (owner) sessionStorage.setItem(STORED, JSON.stringify({ ...everything(), [name]: value }));
  } catch {
    // Storage is full. The page still works, and only a reload would lose this.
  }
}

/** Work that is still under way on this page cannot bring any of it back. */
export function discardKept() {
  owner = null;
  sessionStorage.removeItem(STORED);
}
