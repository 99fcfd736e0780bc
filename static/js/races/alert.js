/** Calls a player back from another tab, by its title and a sound. */

import { sounds } from "../settings/sound.js";
import { inSheet, watchView } from "../settings/view.js";

/** @type {string | undefined} While an alert has replaced it. */
let ownTitle;

/** Does nothing if the player is looking. @param {string} news */
export function alertPlayer(news) {
  if (!document.hidden) return;
  if (ownTitle === undefined) sounds.win(); // the sheet mutes it
  ownTitle ??= document.title;
  document.title = inSheet() ? `(1) ${ownTitle}` : `● ${news}`;
}

export function withdrawAlert() {
  if (ownTitle !== undefined) document.title = ownTitle;
  ownTitle = undefined;
}

// Switching views swaps the titles, so the alert must not be the one that is put by.
watchView(() => {
  if (ownTitle === undefined) return;
  document.documentElement.dataset.otherTitle = ownTitle;
  ownTitle = document.title;
  document.title = `(1) ${ownTitle}`;
});
document.addEventListener("visibilitychange", () => document.hidden || withdrawAlert());
