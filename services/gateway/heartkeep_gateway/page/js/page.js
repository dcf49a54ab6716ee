// Starts the page.

import { showAccount, signIn } from "./account.js";
import { choose } from "./character.js";
import { setUpChat } from "./chat/chat.js";
import { helpLines } from "./chat/help.js";
import { knownLines } from "./chat/safety.js";
import { button } from "./controls.js";
import { byId, el, fill, startAfresh } from "./dom.js";
import { identity } from "./identity.js";
import { view as insights } from "./insights/insights.js";
import { view as lab } from "./lab/lab.js";
import { view as memories } from "./memories/memories.js";
import { setUpTabs } from "./tabs.js";

// None is loaded on demand: a browser never asks again for a module that failed while the server was down.
const VIEWS = { insights, memories, lab };

async function showView(name) {
  if (!(name in VIEWS)) return;
  const sheet = el("div.sheet", {}, el("p.hint", {}, "One moment…"));
  fill(byId(name), sheet);
  try {
    await opened;
    fill(sheet, await VIEWS[name]());
  } catch (problem) {
    const retry = () => {
      byId(name).focus();
      showView(name);
    };
    fill(sheet, el("p.failed", { role: "alert" }, problem.message), button("Try again", retry),
      helpLines(knownLines(), "If you need someone now"));
  }
}

const openChat = setUpChat();
const showTab = setUpTabs(showView);
let opened;

function start() {
  fill(byId("account"), el("span.unseen", {}, "Account: "), identity().user);
  // Opening the chat creates a new user, whose settings the other tabs then read.
  opened = openChat();
  showTab();
}

byId("account").addEventListener("click", showAccount);
byId("character").addEventListener("change", ({ target }) => {
  choose(target.value);
  opened = openChat();
});
document.addEventListener("characterdeleted", ({ detail }) => (opened = openChat(detail.message)));
document.addEventListener("unauthorised", ({ detail }) => signIn(detail, start));
// Back can bring up a copy of the page from before a sign-out, a change of user or an erasure.
addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());
start();
