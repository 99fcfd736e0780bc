/** What every page does for offline play: installs the service worker, and sends what was played. */

import { byId, makeLink } from "../lib/dom.js";
import { delayOfExtras } from "../lib/extras.js";
import { gettext } from "../lib/i18n.js";
import { hasAnythingToSend, synchronise } from "./outbox.js";
import { hasAnotherGuestsAttempts } from "./saved-attempts.js";
import { hasAnotherGuestsGames, switchOwner, unsentGames } from "./saved-games.js";

export const UNSENT_URL = "/offline/#unsent";

const INSTALL_AFTER_MS = 500; // the page's own requests go first
const RETRY_MS = 30_000;

const retryDelay = () => RETRY_MS * (1 + Math.random());

/** Whether the page does not identify the player, so that the server must be asked. */
let mustAskOwner = false;

/** That guest may be this player, before a login. */
const holdsAnotherGuests = () => hasAnotherGuestsGames() || hasAnotherGuestsAttempts();

export function prepareForOffline() {
  if (!isSecureContext || window !== top) return;
  readOwnerFromPage();
  linkToUnsentGames();
  addEventListener("load", () => setTimeout(install, delayOfExtras(INSTALL_AFTER_MS)));
  if (document.body.matches(".offline-table")) return; // which watches the connection itself
  mustAskOwner = holdsAnotherGuests();
  new MutationObserver(() => {
    // The visitor has just become a player. The page has their id only if it made the guest itself.
    const isKnown = Boolean(document.body.dataset.playerId);
    if (isKnown) readOwnerFromPage();
    mustAskOwner = !isKnown || holdsAnotherGuests();
    send();
  }).observe(document.body, { attributeFilter: ["data-player"] });
  addEventListener("online", send);
  document.addEventListener("visibilitychange", send);
  setInterval(send, retryDelay());
  send();
}

function readOwnerFromPage() {
  const { player, playerId } = document.body.dataset;
  if (playerId === undefined) return; // the offline table and error pages do not know
  const id = playerId ? Number(playerId) : null;
  switchOwner(player === "account" ? { account: id, guest: null } : { account: null, guest: id });
}

/** The menu has the link only while there are unsent games. */
function linkToUnsentGames() {
  const [menu, link] = [byId("more"), makeLink(UNSENT_URL, gettext("Unsent games"))];
  menu.addEventListener("toggle", () => {
    if (unsentGames().length > 0) menu.lastElementChild?.append(link);
    else link.remove();
  });
}

/** A busy server may refuse it. Once it is installed, the browser looks for new versions itself. */
async function install(triesLeft = 3) {
  try {
    await navigator.serviceWorker?.register("/service-worker.js");
  } catch {
    if (triesLeft > 1) setTimeout(install, retryDelay(), triesLeft - 1);
  }
}

/** Only while the tab is visible, so that the player sees the outcome. */
async function send() {
  if (document.hidden || !(mustAskOwner || hasAnythingToSend())) return;
  mustAskOwner = false;
  if (!(await synchronise())) mustAskOwner = true;
}
