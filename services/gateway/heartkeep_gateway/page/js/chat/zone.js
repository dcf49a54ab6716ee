// "Tomorrow" and quiet hours depend on the user's time zone, so a new user is offered the browser's.

import { call, get, mine } from "../api.js";
import { action, button, outcome, row } from "../controls.js";
import { byId, el, fill, focusOn } from "../dom.js";

export async function zoneOffer() {
  const { timeZone: timezone } = Intl.DateTimeFormat().resolvedOptions();
  // Someone whose first message is still on its way does not exist yet.
  if (timezone === "UTC" || (await get(mine()).catch(() => ({}))).timezone !== "UTC") return null;
  const place = timezone.replaceAll("_", " ");
  const report = outcome();
  const node = el("div.offer");

  async function accept() {
    await call("PATCH", mine(), { timezone });
    const settings = el("a", { href: "#/memories" }, "settings");
    const done = `Using ${place} time. For local crisis lines, add your country in `;
    focusOn(fill(node, el("p", {}, done, settings, ".")));
  }

  function decline() {
    node.remove();
    byId("message").focus();
  }

  return fill(node,
    el("p", {}, `Are you on ${place} time? It helps to know when “tomorrow” is.`),
    row(action("Use this time zone", report, accept), button("Not now", decline, "quiet"), report));
}
