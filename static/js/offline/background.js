/** What every page does for offline play: installs the service worker, and sends ended games. */

import { hasEndedGames, noteAccount } from "./records.js";

const INSTALL_AFTER_MS = 500; // the page's own requests go first
const RETRY_MS = 30_000;

const retryDelay = () => RETRY_MS * (1 + Math.random());

export function prepareForOffline() {
  if (!isSecureContext || window !== top) return;
  const { player, playerId } = document.body.dataset;
  if (playerId !== undefined) noteAccount(player === "account" ? Number(playerId) : null);
  addEventListener("load", () => setTimeout(install, INSTALL_AFTER_MS));
  if (document.body.matches(".offline-table")) return; // which watches for the signal itself
  addEventListener("online", send);
  document.addEventListener("visibilitychange", send);
  setInterval(send, retryDelay());
  send();
}

/** A busy server may refuse it. Once it is installed, the browser looks for new versions itself. */
async function install(triesLeft = 3) {
  try {
    await navigator.serviceWorker?.register("/service-worker.js");
  } catch {
    if (triesLeft > 1) setTimeout(install, retryDelay(), triesLeft - 1);
  }
}

/** Only in view, so that the player sees the outcome. */
async function send() {
  if (document.hidden || !hasEndedGames()) return;
  // After a new release this file may be gone, and then the next page sends them.
  const outbox = await import("./outbox.js").catch(() => undefined);
  await outbox?.sendEnded();
}
