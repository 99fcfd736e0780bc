/** Alerts a player who is in another tab, with this tab's title and a sound. */

import { sounds } from "../settings/sound.js";
import { inSheet, watchView } from "../settings/view.js";

/** @type {string | undefined} The page's title, while an alert replaces it. */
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

// Switching views swaps the titles, so store the page's own title and not the alert.
watchView(() => {
  if (ownTitle === undefined) return;
  document.documentElement.dataset.otherTitle = ownTitle;
  ownTitle = document.title;
  document.title = `(1) ${ownTitle}`;
});
document.addEventListener("visibilitychange", () => document.hidden || withdrawAlert());
