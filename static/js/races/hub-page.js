/** Together's races: quick match, a room for friends, or a race against a bot or a recording. */

import { bindRequest } from "../forms/requests.js";
import { byId, write } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { call, callOnce, get, post, postAsPlayer } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { alertPlayer } from "./alert.js";
import { goToRace, startRace } from "./start.js";

/** @typedef {{queued: boolean, race: string | null}} Ticket */

// The player is ready only once they can see the race's own page.
const TICKET = "quick-match/?ready=false";
const TICK_MS = 500;
const LONGEST_SILENCE_MS = 7000; // the server sends `roll_call` every three seconds
const ALERT_MS = 1300;
const OFFER_STAND_INS_MS = 5000;

/** @type {(() => void) | undefined} */
let stopWatching;
let isCancelling = false;
const isSearching = () => !byId("searching").hidden;
const draw = () => Number(new FormData(byId("draw", HTMLFormElement)).get("draw"));
/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {boolean} searching */
function show(searching) {
  stopWatching?.();
  stopWatching = undefined;
  byId("searching").hidden = !searching;
  byId("find").hidden = searching;
  byId("nobody").hidden = true;
  byId("draw").inert = searching;
}

/** Searches until the player cancels, or is paired. @param {Ticket} ticket */
async function search({ queued, race }) {
  show(queued || Boolean(race));
  byId("cancel").focus();
  if (queued) stopWatching = watchTicket();
  else if (race) await meetRival(race);
}

/** @param {string} code */
async function meetRival(code) {
  if (isCancelling) return;
  stopWatching?.();
  stopWatching = undefined;
  alertPlayer(gettext("Rival found!"));
  if (document.hidden) await pause(ALERT_MS); // leaving the page would cut the sound off
  await goToRace(code);
  if (!stopWatching) show(false);
}

/** Keeps the ticket in the queue, and waits for its match. @returns {() => void} Stops that. */
function watchTicket() {
  const since = Date.now();
  let heardAt = 0; // on this connection
  let isDropped = false;
  const socket = new Socket("/ws/quick-match/", {
    frame(frame) {
      if (frame.type === "error") return;
      heardAt = Date.now();
      isDropped = false;
      if (frame.type === "roll_call") socket.request({ type: "here" });
      else if (frame.race) meetRival(frame.race);
      else if (frame.queued === false) show(false); // cancelled in another tab
    },
    dropped() {
      heardAt = 0;
      isDropped = true;
    },
    refused: () => location.reload(), // the player has been logged out
  });
  function tick() {
    if (heardAt && Date.now() - heardAt > LONGEST_SILENCE_MS) socket.reconnect();
    write("waited", isDropped ? gettext("Reconnecting…") : formatTime(Date.now() - since));
    byId("nobody").hidden = isDropped || Date.now() - since < OFFER_STAND_INS_MS;
  }
  tick();
  const timer = setInterval(tick, TICK_MS);
  return () => {
    clearInterval(timer);
    socket.close();
  };
}

async function find() {
  search(await postAsPlayer(TICKET, { draw: draw() }));
}

/**
 * The search stays on screen until the server answers. A match made meanwhile is called off.
 * @returns {Promise<boolean>} False if that match has begun, from another tab.
 */
async function cancel() {
  if (!isSearching()) return true;
  if (!stopWatching) window.stop(); // the race's page may be loading
  isCancelling = true;
  try {
    const { race } = await call("DELETE", `/api/v1/${TICKET}`);
    const isOff = !race || (await callOff(race));
    show(false);
    if (!isOff) await goToRace(race);
    return isOff;
  } finally {
    isCancelling = false;
  }
}

/** Leaves only before the countdown, since leaving later resigns. @param {string} code */
async function callOff(code) {
  const race = await get(`races/${code}/?ready=false`);
  if (race.call_off_at) await post(`races/${code}/leave/`);
  return Boolean(race.call_off_at || race.called_off);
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
addEventListener("pagehide", () => {
  if (!stopWatching) return;
  show(false);
  callOnce("DELETE", `/api/v1/${TICKET}`).catch(() => {});
});

// "Search again", from a race that was called off.
const again = location.hash.match(/^#find-([13])$/);
if (again) {
  history.replaceState(null, "", location.pathname);
  const choice = byId("draw", HTMLFormElement).elements.namedItem("draw");
  /** @type {RadioNodeList} */ (choice).value = again[1];
  byId("find").click();
}
