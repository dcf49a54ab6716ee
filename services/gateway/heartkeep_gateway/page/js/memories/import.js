// Importing a file. Its progress and outcome outlast a change of tab, and a reload once the file has arrived.

import { call, get, me, SLOW } from "../api.js";
import { attempt, button, hint, outcome, panel, row } from "../controls.js";
import { el } from "../dom.js";
import { keep, kept } from "../kept.js";
import { counted, memories } from "../words.js";

const POLL_MS = 300;
const OUTAGE_POLL_MS = 3000;
const NAMED_USERS = 5;
const LOST = "Heartkeep has lost track of this import. Choose the file again, and only what is missing will be added.";

const report = outcome();
const progress = el("progress", { "aria-label": "Importing", hidden: true });
const picker = el("input", { type: "file", accept: ".json,.jsonl,.ndjson,.zip,.csv,.tsv,.txt", hidden: true });
const choose = button("Choose a file", () => choose.ariaDisabled || picker.click());
const node = panel("Import",
  hint("A ChatGPT export, a SillyTavern chat, a mem0 list, a CSV of messages, or Heartkeep’s own JSON. " +
    "It goes to the user that it names, or else to you."),
  row(choose, picker, progress, report));

let onImported = null;

function whom(users) {
  if (users.length === 0 || users.length > NAMED_USERS) return counted(users.length, "user");
  return new Intl.ListFormat("en").format(users.map((user) => `“${user}”`));
}

const summary = (job) =>
  [
    `Imported ${memories(job.memories)} from ${counted(job.sessions, "conversation")} for ${whom(job.user_ids)}.`,
    job.skipped && `Skipped ${job.skipped} already here or forgotten.`,
    job.left_out && `Left out ${job.left_out} empty, hidden or not about you.`,
    job.split && `Split ${counted(job.split, "long message")} into pieces.`,
  ].filter(Boolean).join(" ");

/** The job as it now stands. While the server is away, that is as it last stood. */
async function polled(job) {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await pause(POLL_MS);
  try {
    const now = await get(`api/import/${job.job_id}`);
    report.textContent &&= "";
    return now;
  } catch (problem) {
    if (problem.status === 404) return { status: "failed", error: LOST };
    if (problem.status > 0 && problem.status < 500) throw problem;
    report.textContent ||= "Heartkeep can’t be reached. Waiting for it to come back…";
    await pause(OUTAGE_POLL_MS);
    return job;
  }
}

/** `begin` gives the job. */
const follow = (begin) =>
  attempt(choose, report, async () => {
    progress.hidden = false;
    progress.removeAttribute("value");
    try {
      let job = await begin();
      keep("import", job);
      while (job.status === "running") {
        if (job.done && job.total) progress.value = job.done / job.total;
        job = await polled(job);
      }
      keep("import", job);
      // The import is done even if the list cannot be loaded again.
      await onImported().catch(() => {});
      if (job.status === "failed") throw new Error(job.error);
      return summary(job);
    } finally {
      progress.hidden = true;
      picker.value = "";
    }
  });

picker.addEventListener("change", () => {
  if (!picker.files.length) return;
  keep("import", undefined);
  follow(() => call("POST", `api/import?${new URLSearchParams({ ...me(), wait: false })}`, picker.files[0], SLOW));
});

/** The one panel. `listener` is called when an import ends. */
export function importPanel(listener) {
  const isFirst = onImported === null;
  onImported = listener;
  if (isFirst && kept("import")) follow(() => kept("import"));
  return node;
}
