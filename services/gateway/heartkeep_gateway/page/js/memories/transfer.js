// Taking one's data in and out, and erasing it.

import { call, get, me, mine } from "../api.js";
import { action, attempt, button, dialog, field, form, hint, outcome, panel, row } from "../controls.js";
import { byId, el, fill, focusOn } from "../dom.js";
import { identity } from "../identity.js";
import { counted } from "../words.js";

const POLL_MS = 300;
const NAMED_USERS = 5;
const CONFIRMATION = "erase";

const memories = (count) => counted(count, "memory", "memories");

function whom(users) {
  if (users.length === 0 || users.length > NAMED_USERS) return counted(users.length, "user");
  return new Intl.ListFormat("en").format(users.map((user) => `“${user}”`));
}

async function importFile(file, progress) {
  let job = await call("POST", `api/import?${new URLSearchParams({ ...me(), wait: false })}`, file);
  while (job.status === "running") {
    if (job.done) progress.value = job.done / job.total;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    job = await get(`api/import/${job.job_id}`);
  }
  if (job.status === "failed") throw new Error(job.error);
  const added = `Imported ${memories(job.memories)} from ${counted(job.sessions, "conversation")} for ${whom(job.user_ids)}.`;
  return [
    added,
    job.skipped && `Skipped ${job.skipped} already here or forgotten.`,
    job.left_out && `Left out ${job.left_out} empty, hidden or not about you.`,
    job.split && `Split ${counted(job.split, "long message")} into pieces.`,
  ].filter(Boolean).join(" ");
}

export function importPanel(onImported) {
  const report = outcome();
  const status = el("div");
  const choose = button("Choose a file", () => choose.ariaDisabled || picker.click());
  const picker = el("input", { type: "file", accept: ".json,.jsonl,.ndjson,.zip,.csv,.tsv,.txt", hidden: true });
  picker.addEventListener("change", () =>
    attempt(choose, report, async () => {
      const progress = el("progress", { "aria-label": "Importing" });
      fill(status, progress);
      try {
        const summary = await importFile(picker.files[0], progress);
        await onImported();
        return summary;
      } finally {
        fill(status);
        picker.value = "";
      }
    }),
  );
  return panel("Import",
    hint("A ChatGPT export, a SillyTavern chat, a mem0 list, a CSV of messages, or Heartkeep’s own JSON. " +
      "It goes to the user that it names, or else to you."),
    row(choose, picker, status, report));
}

export function exportPanel() {
  async function download() {
    const everything = JSON.stringify(await get(mine("/export")), null, 2);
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
      const receipt = await call("DELETE", mine());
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
