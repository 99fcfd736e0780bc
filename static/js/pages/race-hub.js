/** The race page: quick match, a room for friends, or a race against a bot or a recording. */

import { call, poll, postAsPlayer } from "../net/api.js";
import { alertPlayer } from "../race/alert.js";
import { goToRace, startRace } from "../race/start.js";
import { bindRequest } from "../site/attempt.js";
import { byId, write } from "../site/dom.js";
import { clock } from "../site/format.js";
import { gettext } from "../site/i18n.js";

/** @typedef {{queued: boolean, race: string | null}} Ticket */

// The player is ready only once they can see the race's own page.
const TICKET = "quick-match/?ready=false";
const POLL_MS = 700;
const ALERT_MS = 1300;
const OFFER_STAND_INS_MS = 5000;

let searchingSince = 0;
const draw = () => Number(new FormData(byId("draw", HTMLFormElement)).get("draw"));
/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {boolean} searching */
function show(searching) {
  searchingSince = searching ? Date.now() : 0;
  byId("searching").hidden = !searching;
  byId("find").hidden = searching;
  byId("nobody").hidden = true;
  byId("draw").inert = searching;
}

/** Searches until the player cancels, or is paired. @param {Ticket} ticket */
async function search(ticket) {
  show(true);
  byId("cancel").focus();
  const since = searchingSince;
  let trouble = "";
  while (ticket.queued && searchingSince === since) {
    write("waited", trouble || clock(Date.now() - since));
    byId("nobody").hidden = Boolean(trouble) || Date.now() - since < OFFER_STAND_INS_MS;
    await pause(POLL_MS);
    try {
      ticket = await poll(TICKET);
      trouble = "";
    } catch {
      trouble = gettext("Reconnecting…");
    }
  }
  if (ticket.race) {
    alertPlayer(gettext("Rival found!"));
    if (document.hidden) await pause(ALERT_MS); // leaving the page would cut the sound off
    await goToRace(ticket.race);
  }
  if (searchingSince === since) show(false);
}

async function find() {
  search(await postAsPlayer(TICKET, { draw: draw() }));
}

/** @returns {Promise<Ticket>} */
function leaveQueue() {
  show(false);
  return call("DELETE", `/api/v1/${TICKET}`);
}

/** @returns {Promise<boolean>} False if a match was already made, which its own page calls off. */
async function cancel() {
  if (!searchingSince) return true;
  const { race } = await leaveQueue();
  if (race) await goToRace(race);
  return !race;
}

/**
 * Any error shows beside the button, as on a phone the rest of the page is off the screen.
 * @param {HTMLElement} button @param {() => Promise<unknown>} request
 */
function bind(button, request) {
  bindRequest(button, () => {
    button.closest(".panel")?.append(byId("error"));
    return request();
  });
}

/** @param {object} request */
const cancelAndStart = async (request) =>
  (await cancel()) && startRace({ draw: draw(), ...request });

bind(byId("find"), find);
bind(byId("cancel"), cancel);
bind(byId("create"), () => cancelAndStart({}));
for (const button of document.querySelectorAll("button")) {
  const { against, level } = button.dataset;
  if (against) bind(button, () => cancelAndStart({ against, level }));
}
addEventListener("pagehide", () => searchingSince && leaveQueue().catch(() => {}));

// "Search again", from a race that was called off.
const again = location.hash.match(/^#find-([13])$/);
if (again) {
  history.replaceState(null, "", location.pathname);
  const choice = byId("draw", HTMLFormElement).elements.namedItem("draw");
  /** @type {RadioNodeList} */ (choice).value = again[1];
  byId("find").click();
}
