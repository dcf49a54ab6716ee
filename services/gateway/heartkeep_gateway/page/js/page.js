// Starts the page.

import { showAccount, signIn } from "./account.js";
import { choose } from "./character.js";
import { setUpChat } from "./chat/chat.js";
import { button } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { identity } from "./identity.js";
import { setUpTabs } from "./tabs.js";

// Loaded when first opened, so that the chat is ready sooner.
const VIEWS = {
  insights: () => import("./insights/insights.js"),
  memories: () => import("./memories/memories.js"),
  lab: () => import("./lab/lab.js"),
};

async function showView(name) {
  if (!(name in VIEWS)) return;
  const previous = byId(name).firstChild;
  const sheet = el("div.sheet", {}, el("p.hint", {}, "One moment…"));
  fill(byId(name), sheet);
  try {
    fill(sheet, await (await VIEWS[name]()).view(previous));
  } catch (problem) {
    fill(sheet, el("p.failed", { role: "alert" }, problem.message), button("Try again", () => showView(name)));
  }
}

const openChat = setUpChat();
const showTab = setUpTabs((name) => opened.then(() => showView(name)));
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
document.addEventListener("unauthorised", ({ detail }) =>
  signIn(detail, (samePerson) => (samePerson ? start() : location.reload())),
);
start();
