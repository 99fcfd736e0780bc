/** The spreadsheet's menus and toolbar, and the key that hides the game. */

import { byId } from "../site/dom.js";
import { makeDecoy } from "./decoy.js";
import { inSheet, isCovered, rememberView, switchView } from "./view.js";

export function bindChrome() {
  rememberView();
  byId("to-table").addEventListener("click", switchView);
  byId("formula-bar").addEventListener("submit", (event) => event.preventDefault());
  byId("cover").addEventListener("click", toggleCover);
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.repeat || !inSheet()) return;
    event.preventDefault();
    toggleCover();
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

function toggleCover() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const decoy = byId("decoy");
  if (!decoy.firstChild) decoy.append(makeDecoy());
  document.documentElement.toggleAttribute("data-covered");
}
