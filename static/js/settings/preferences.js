/** The player's choices. They are shared between tabs by localStorage, and saved to the account. */

import { pageData } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { callOnce } from "../net/api.js";

const KEY = "klondike.preferences";
const UNSENT_KEY = "klondike.unsent-preferences";
const OWNER_KEY = "klondike.preferences-owner";
// Choices made without an account. If one logs in soon after, they replace its own.
const RECENT_KEY = "klondike.recent-preferences";
const RECENT_MS = 30 * 60_000;

const DEFAULTS = {
  sound: true,
  welcomed: false,
  nickname: "",
  welcomedToSheet: false,
  felt: "green",
  back: "blue",
  faces: "classic",
  /** @type {string[]} Such as "felt:oak", as last heard from the server. */
  earnedLooks: [],
  dark: false,
  fourColours: false,
  largeFaces: false,
  leftHanded: false,
  stockLow: false,
  tapToPlace: false,
  animations: "normal",
  hideFigures: false,
  showRanking: false,
  letterKeys: true,
  autoComplete: true,
  autoHome: false,
  oneGestureRecycle: true,
  /** @type {Record<string, string | number | null>} The options of the last New game. */
  newGame: { draw: 1, scoring: "standard", deal: "winnable", difficulty: "easy" },
};

/** @typedef {typeof DEFAULTS} Preferences */

claimStorage();
// `turn` counts the changes of player in this browser.
const ownGeneration = load(OWNER_KEY).turn ?? 0;
/** False in a tab that was left open while someone else logged in. */
const ownsStorage = () => (load(OWNER_KEY).turn ?? 0) === ownGeneration;

/** @type {Preferences} The account's values override local ones, except for unsent changes. */
export const preferences = {
  ...DEFAULTS,
  ...load(KEY),
  ...pageData("preferences"),
  ...load(UNSENT_KEY),
};

if (pageData("preferences")) save(KEY, preferences); // the offline table comes with none

/** @type {(() => void)[]} */
const watchers = [];
let sending = Promise.resolve();

/** @param {Partial<Preferences>} changes */
export function setPreferences(changes) {
  apply(changes);
  if (!ownsStorage()) return;
  save(KEY, preferences);
  save(UNSENT_KEY, { ...load(UNSENT_KEY), ...changes });
  if (document.body.dataset.player !== "account")
    save(RECENT_KEY, { at: Date.now(), changes: { ...recentChanges(), ...changes } });
  sending = sending.then(send);
}

/** Calls the watcher now, and whenever a preference changes. @param {() => void} watcher */
export function watchPreferences(watcher) {
  watchers.push(watcher);
  watcher();
}

/** Drops what another player left in this browser. A visitor who becomes a guest keeps theirs. */
function claimStorage() {
  const { player, playerId } = document.body.dataset;
  const { id = "", turn = 0 } = load(OWNER_KEY);
  if (playerId === undefined || playerId === id) return; // an error page does not name its player
  const isSamePerson = id === "" && player !== "account";
  save(OWNER_KEY, { id: playerId, turn: isSamePerson ? turn : turn + 1 });
  if (isSamePerson) return;
  save(KEY, {});
  save(UNSENT_KEY, player === "account" ? recentChanges() : {});
  save(RECENT_KEY, {});
}

/** @returns {Partial<Preferences>} */
function recentChanges() {
  const { at = 0, changes } = load(RECENT_KEY);
  return Date.now() - at < RECENT_MS ? changes : {};
}

/** @param {Partial<Preferences>} changes */
function apply(changes) {
  Object.assign(preferences, changes);
  for (const watcher of watchers) watcher();
}

async function send() {
  const unsent = load(UNSENT_KEY);
  if (!document.body.dataset.player || !ownsStorage() || Object.keys(unsent).length === 0) return;
  try {
    await callOnce("POST", "/preferences/", unsent);
    if (JSON.stringify(load(UNSENT_KEY)) === JSON.stringify(unsent)) save(UNSENT_KEY, {});
  } catch {
    // They stay unsent, and go with the next change or the next page.
  }
}

addEventListener("storage", ({ key }) => key === KEY && ownsStorage() && apply(load(KEY)));
sending = send();
