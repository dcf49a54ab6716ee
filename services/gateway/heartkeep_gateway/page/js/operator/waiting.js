// Keeps watch on the open reviews, whichever tab is showing, and says in the title how many there are.

import { announce, byId, fill } from "../dom.js";
import { get } from "./key.js";

const SECONDS = 10;
const MOST = 100;
const TITLE = document.title;

let timer = null;
let known = null;

/** Checks now, and from now on. Each check sends `queuechecked`, with the problem if there was one. */
export async function watchQueue() {
  clearTimeout(timer);
  let answered = false;
  timer = setTimeout(() => {
    if (!answered) tell(new Error("Heartkeep is not answering."));
    watchQueue();
  }, SECONDS * 1000);
  const problem = await get("api/reviews", { status: "open", limit: MOST }).then(show, (found) => found);
  answered = true;
  tell(problem);
}

function tell(problem) {
  if (problem) document.title = `(?) ${TITLE}`;
  if (problem?.status === 401) clearTimeout(timer);
  document.dispatchEvent(new CustomEvent(problem?.status === 401 ? "keyrefused" : "queuechecked", { detail: problem }));
}

function show({ items, next }) {
  const count = items.length > 0 && `(${items.length}${next ? "+" : ""})`;
  document.title = count ? `${count} ${TITLE}` : TITLE;
  fill(byId("tab-reviews"), "Reviews", count && ` ${count}`);
  const now = items.map(({ id, detections }) => `${id} ${detections}`);
  if (known && now.some((one) => !known.includes(one))) announce("A review needs attention.");
  known = now;
}
