/** The spreadsheet's menus and toolbar, and the key that hides the game. Loads js/sheet/ on demand. */

import { byId } from "../lib/dom.js";
import {
  followCookies,
  inSheet,
  isCovered,
  loadWithSheet,
  setCover,
  switchView,
  watchCover,
} from "../settings/view.js";

export function bindSheetFrame() {
  followCookies();
  // After the page's own modules, which may read its text as they start.
  addEventListener("DOMContentLoaded", () => loadWithSheet(() => import("../sheet/disguise.js")));
  watchCover(showDecoy);
  showDecoy();
  byId("to-table").addEventListener("click", switchView);
  byId("formula-bar").addEventListener("submit", (event) => event.preventDefault());
  byId("cover").addEventListener("click", () => setCover(!isCovered()));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.repeat || !inSheet()) return;
    event.preventDefault();
    // On a dialog, Esc closes it and always leaves the game hidden.
    const wasInDialog = Boolean(document.querySelector("dialog[open]"));
    setCover(wasInDialog || !isCovered());
    showDecoy();
  });
  // A button with data-presses forwards clicks to a table button, on pages that have it.
  for (const button of document.querySelectorAll("button")) {
    const target = button.dataset.presses
      ?.split(" ")
      .map((id) => document.getElementById(id))
      .find(Boolean);
    if (target) forwardClicks(button, target);
    else if (button.dataset.presses) button.disabled = true;
  }
}

/** @param {HTMLButtonElement} button @param {HTMLElement} target */
function forwardClicks(button, target) {
  // The decoy's menus look usable, as a real budget's would.
  const follow = () => {
    button.disabled = !isCovered() && target.matches("[hidden], :disabled");
  };
  new MutationObserver(follow).observe(target, { attributeFilter: ["hidden", "disabled"] });
  watchCover(follow);
  follow();
  button.addEventListener("click", () => isCovered() || target.click());
}

function showDecoy() {
  if (!isCovered()) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("decoy").focus(); // otherwise a space typed next would press the Window menu again
}
