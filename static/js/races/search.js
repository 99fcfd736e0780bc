/**
 * The search for a quick match. It is kept in localStorage, so every tab shows it and it goes on
 * through a reload. One tab holds it: the last that the player looked at. Only that tab keeps the
 * ticket alive and is taken to the race. The server pairs nobody whose socket is closed.
 */

import { showHeadline } from "../lib/banners.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";
import { call, get, post, postAsPlayer } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { alertPlayer } from "./alert.js";
import { goToRace } from "./start.js";

/**
 * @typedef {object} Search
 * @property {number} draw
 * @property {number} since When it began, by this device's clock.
 * @property {boolean} [isDropped]
 * @property {boolean} [isFound] Whether the race's page is about to open.
 */

const KEY = "klondike.search";
// The player is ready only once they can see the race's own page.
const TICKET = "quick-match/?ready=false";
const TICK_MS = 500;
const LONGEST_SILENCE_MS = 7000; // the server sends `roll_call` every three seconds
const LONGEST_ABSENCE_MS = 60_000; // from the site, after which a search is not taken up again
const ALERT_MS = 1300;
const PAGE_ID = Math.random();

/** @type {Search | undefined} */
let search;
/** @type {(() => void) | undefined} Set while this page holds the search. */
let stopListening;
let ticker = 0;
let isCancelling = false;
let hasTimedGame = false;
/** @type {((search?: Search) => void)[]} */
const searchWatchers = [];

/** Calls the watcher now, on each change, and as time passes. @param {(search?: Search) => void} watcher */
export function watchSearch(watcher) {
  searchWatchers.push(watcher);
  watcher(search);
}

/** How long it has taken, or why it is held up. @param {Search} search */
export const searchProgress = ({ since, isDropped }) =>
  isDropped ? gettext("Reconnecting…") : formatTime(Date.now() - since);

/** Joins the queue, in place of any search under way. @param {number} draw */
export async function startSearch(draw) {
  const { queued, race } = await postAsPlayer(TICKET, { draw });
  setSearch(queued || race ? { draw, since: Date.now() } : undefined);
  if (race) await meetRival(race);
}

/**
 * The search stays on screen until the server answers. A match made meanwhile is called off.
 * @returns {Promise<boolean>} False if that match has begun, from another tab.
 */
export async function cancelSearch() {
  if (!search) return true;
  if (search.isFound) window.stop(); // the race's page may be loading
  isCancelling = true;
  try {
    const { race } = await call("DELETE", `/api/v1/${TICKET}`);
    const isOff = !race || (await callOff(race));
    setSearch(undefined);
    if (!isOff) await goToRace(race);
    return isOff;
  } finally {
    isCancelling = false;
  }
}

/** Takes up the search that another page has begun, and leaves this page's to the next. */
export function carrySearch() {
  const takeUp = () => followStored({ takesHold: !document.hidden });
  followStored({ takesHold: !document.hidden || !load(KEY).holder });
  addEventListener("pageshow", ({ persisted }) => persisted && takeUp());
  addEventListener("focus", takeUp);
  document.addEventListener("visibilitychange", () => document.hidden || takeUp());
  addEventListener("storage", ({ key }) => key === KEY && followStored());
  addEventListener("pagehide", () => {
    if (search && stopListening) store(search, null);
    letGo();
  });
  addEventListener("timed-game", giveWayToTimedGame);
}

function followStored({ takesHold = false } = {}) {
  if (search?.isFound || (takesHold && stopListening)) return;
  const { draw, since, storedAt, playerId, holder } = load(KEY);
  // An error page and the offline table do not name their player.
  const isOwn = playerId === (document.body.dataset.playerId ?? playerId);
  const isOn = isOwn && Date.now() - storedAt < LONGEST_ABSENCE_MS;
  if (isOn && holder === PAGE_ID && stopListening) return;
  if (isOn && takesHold && !hasTimedGame) return setSearch({ draw, since });
  letGo();
  show(isOn ? { draw, since } : undefined);
}

/** A solo game waits for its player, but a daily or a race would run out. */
function giveWayToTimedGame() {
  hasTimedGame = true;
  endSearch(gettext("This game is timed, so your search for a rival has ended."));
}

/** A match would take the player from a room that is counting on them. */
export function giveWayToRoom() {
  endSearch(gettext("You have a seat in this room, so your search for a rival has ended."));
}

/** @param {string} why */
function endSearch(why) {
  if (!search) return;
  cancelSearch().catch(() => {}); // the ticket lapses anyway
  setSearch(undefined);
  showHeadline(why);
}

/** Changes it for every tab, and has this one hold it. @param {Search | undefined} next */
function setSearch(next) {
  letGo();
  if (next && !next.isFound) {
    stopListening = listen(next);
    store(next, PAGE_ID);
  } else save(KEY, {});
  show(next);
}

function letGo() {
  stopListening?.();
  stopListening = undefined;
}

/** @param {Search} search @param {number | null} holder */
function store({ draw, since }, holder) {
  const playerId = document.body.dataset.playerId ?? load(KEY).playerId;
  save(KEY, { draw, since, playerId, holder, storedAt: Date.now() });
}

/** @param {Search | undefined} next */
function show(next) {
  search = next;
  if (!next?.isFound) document.body.removeAttribute("data-leaving");
  clearInterval(ticker);
  // A tab that only shows the search looks again, in case its holder has closed.
  if (next) ticker = setInterval(() => (stopListening ? tellWatchers() : followStored()), TICK_MS);
  tellWatchers();
}

function tellWatchers() {
  for (const watcher of searchWatchers) watcher(search);
}

/**
 * Keeps the ticket in the queue, and waits for its match.
 * @param {Search} current @returns {() => void} Stops that.
 */
function listen(current) {
  let heardAt = 0; // on this connection
  const socket = new Socket("/ws/quick-match/", {
    frame(frame) {
      if (frame.type === "error") return;
      heardAt = Date.now();
      current.isDropped = false;
      if (frame.type === "roll_call") {
        socket.request({ type: "here" });
        store(current, PAGE_ID);
      } else if (frame.race) meetRival(frame.race);
      else if (frame.queued === false) setSearch(undefined); // cancelled on another device
    },
    dropped() {
      heardAt = 0;
      current.isDropped = true;
    },
    refused() {
      setSearch(undefined);
      location.reload(); // the player has been logged out
    },
  });
  const timer = setInterval(() => {
    if (heardAt && Date.now() - heardAt > LONGEST_SILENCE_MS) socket.reconnect();
  }, TICK_MS);
  return () => {
    clearInterval(timer);
    socket.close();
  };
}

/** @param {string} code */
async function meetRival(code) {
  if (isCancelling || !search) return;
  const found = { ...search, isFound: true };
  setSearch(found);
  alertPlayer(gettext("Rival found!"));
  // Leaving at once would cut off the sound, or the move that the player is making.
  if (document.hidden || document.body.matches(".at-table"))
    await new Promise((resolve) => setTimeout(resolve, ALERT_MS));
  if (search === found && !isCancelling) {
    // This stops a solo game's clock. A frame sent as the page unloads may never arrive.
    document.body.toggleAttribute("data-leaving", true);
    await goToRace(code);
  }
  if (search === found) show(undefined);
}

/** Leaves only before the countdown, since leaving later resigns. @param {string} code */
async function callOff(code) {
  const race = await get(`races/${code}/?ready=false`);
  if (race.call_off_at) await post(`races/${code}/leave/`);
  return Boolean(race.call_off_at || race.called_off);
}
