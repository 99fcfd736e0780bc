/** The spreadsheet's menus and toolbar, and the key that hides the game. */

import { byId } from "../site/dom.js";
import { makeDecoy } from "./decoy.js";
import { bindDisguise } from "./disguise.js";
import { followCookies, inSheet, isCovered, setCover, switchView, watchCover } from "./view.js";

export function bindChrome() {
  followCookies();
  bindDisguise();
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
    if (button.dataset.presses) button.disabled = !target;
    button.addEventListener("click", () => isCovered() || target?.hidden || target?.click());
  }
}

function showDecoy() {
  if (!isCovered()) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const decoy = byId("decoy");
  if (!decoy.firstChild) decoy.append(makeDecoy());
  decoy.focus(); // or a space, typed next, would press the Window menu again
}
