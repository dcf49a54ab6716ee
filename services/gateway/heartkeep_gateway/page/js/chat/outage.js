// Noticing that the server is back.

import { loadSafety } from "./safety.js";

const POLL_MS = 5000;

let isWatching = false;

const isAway = () => loadSafety().then(() => false, ({ status }) => status === 0 || status >= 500);

/** For as long as it `matters`. A server that was never away does not come back, so one bad request cannot loop. */
export async function watchOutage({ matters, onAway, onBack }) {
  if (isWatching) return;
  isWatching = true;
  let wasAway = false;
  while (matters() && (await isAway())) {
    wasAway = true;
    onAway();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  isWatching = false;
  if (wasAway && matters()) onBack();
}
