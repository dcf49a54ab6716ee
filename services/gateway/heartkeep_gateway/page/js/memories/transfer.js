// Taking one's data out, and erasing it.

import { call, get, mine, SLOW } from "../api.js";
import { action, button, dialog, field, form, hint, outcome, panel, row } from "../controls.js";
import { byId, el, fill, focusOn } from "../dom.js";
import { identity } from "../identity.js";
import { discardKept } from "../kept.js";
import { counted, memories } from "../words.js";

const CONFIRMATION = "erase";

export function exportPanel() {
  async function download() {
    const everything = JSON.stringify(await get(mine("/export"), {}, SLOW), null, 2);
    const href = URL.createObjectURL(new Blob([everything], { type: "application/json" }));
    el("a", { href, download: `heartkeep-${identity().user}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return "Downloaded.";
  }
  const report = outcome();
  return panel("Export",
    hint("Everything stored or inferred about you, in one file. Importing it brings it all back."),
    row(action("Download my data", report, download), report));
}

// The tabs go too: what they hold is erased, and loading them again would create the user anew.
function showReceipt(receipt) {
  const startAgain = () => location.replace(location.pathname);
  const title = el("h2", {}, "Everything is erased");
  const { turns, sessions } = receipt;
  const gone = [counted(turns, "message"), counted(sessions, "conversation"), memories(receipt.memories)];
  fill(document.querySelector("main"), el("div.farewell", {},
    title,
    el("p", {}, `Removed ${new Intl.ListFormat("en").format(gone)}. Take good care of yourself.`),
    button("Start again", startAgain)));
  byId("tabs").hidden = true;
  fill(byId("announcer"));
  focusOn(title);
}

function askToErase() {
  dialog("Erase everything?", (close) => {
    async function work({ confirmation }) {
      if (confirmation.trim().toLowerCase() !== CONFIRMATION) throw new Error(`Type “${CONFIRMATION}” to go on.`);
      const receipt = await call("DELETE", mine(), undefined, SLOW);
      discardKept();
      close();
      showReceipt(receipt);
    }
    return form({ submit: "Erase for good", work, look: "danger", cancel: close },
      el("p", {}, `All that is stored for the user “${identity().user}” will go. This can’t be undone.`),
      field(`Type “${CONFIRMATION}” to confirm`, el("input", { name: "confirmation", autocomplete: "off" })));
  });
}

export const erasePanel = () =>
  panel("Erase",
    hint("Remove every conversation, memory and setting, and all that was learned from them."),
    row(button("Erase everything", askToErase, "danger")));
