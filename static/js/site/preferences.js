/** The player's choices. They are shared between tabs by localStorage, and saved to the account. */

import { call } from "../net/api.js";
import { pageData } from "./dom.js";
import { load, save } from "./storage.js";

const KEY = "klondike.preferences";
const UNSENT_KEY = "klondike.unsent-preferences";

const DEFAULTS = {
  sound: true,
  welcomed: false,
  nickname: "",
  welcomedToSheet: false,
  felt: "green",
  back: "blue",
  dark: false,
  fourColours: false,
  largeFaces: false,
  leftHanded: false,
  hideFigures: false,
  letterKeys: true,
  autoComplete: true,
  autoHome: false,
  oneGestureRecycle: true,
  /** @type {Record<string, string | number | null>} The options of the last New game. */
  newGame: { draw: 1, scoring: "standard", deal: "winnable", difficulty: "easy" },
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @type {Preferences} The account's values override local ones, except for unsent changes. */
export const preferences = {
  ...DEFAULTS,
  ...load(KEY),
  ...pageData("preferences"),
  ...load(UNSENT_KEY),
};

/** @type {(() => void)[]} */
const watchers = [];
let sending = Promise.resolve();

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  apply(changes);
  save(KEY, preferences);
  save(UNSENT_KEY, { ...load(UNSENT_KEY), ...changes });
  sending = sending.then(send);
}

/** Calls the watcher now, and whenever a preference changes. @param {() => void} watcher */
export function watchPreferences(watcher) {
  watchers.push(watcher);
  watcher();
}

/** @param {Partial<Preferences>} changes */
function apply(changes) {
  Object.assign(preferences, changes);
  for (const watcher of watchers) watcher();
}

async function send() {
  const unsent = load(UNSENT_KEY);
  if (!document.body.dataset.player || Object.keys(unsent).length === 0) return;
  try {
    await call("POST", "/preferences/", unsent);
    if (JSON.stringify(load(UNSENT_KEY)) === JSON.stringify(unsent)) save(UNSENT_KEY, {});
  } catch {
    // They stay unsent, and go with the next change or the next page.
  }
}

addEventListener("storage", ({ key }) => key === KEY && apply(load(KEY)));
sending = send();
