// Starts the operator's page.

import { button } from "../controls.js";
import { byId, el, fill } from "../dom.js";
import { setUpTabs } from "../tabs.js";
import { countsView } from "./counts.js";
import { isSignedIn, signIn, signOut } from "./key.js";
import { reviewsView } from "./reviews.js";
import { usersView } from "./users.js";
import { watchQueue } from "./waiting.js";

const VIEWS = { reviews: reviewsView, users: usersView, counts: countsView };

async function showView(name) {
  const [panel, sheet] = [byId(name), el("div.sheet", {}, el("p.hint", {}, "One moment…"))];
  const again = () => {
    panel.focus();
    showView(name);
  };
  byId("account").hidden = !isSignedIn();
  fill(panel, sheet);
  try {
    fill(sheet, await VIEWS[name]());
    watchQueue();
  } catch (problem) {
    if (problem.status === 401) sheet.replaceWith(signIn(again));
    else fill(sheet, el("p.failed", { role: "alert" }, problem.message), button("Try again", again));
  }
}

const showTab = setUpTabs(showView);

byId("account").addEventListener("click", () => {
  signOut();
  location.reload();
});
document.addEventListener("keyrefused", () => {
  for (const open of document.querySelectorAll("dialog")) open.close();
  showTab();
});
showTab();
