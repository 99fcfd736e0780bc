/** Opens the table's dialogs from their buttons, and each view's guide on a first visit. */

import { byId } from "../lib/dom.js";
import { ignoreStrayClicks } from "../lib/double-tap.js";
import { preferences, setPreferences } from "../settings/preferences.js";
import { inSheet, watchView } from "../settings/view.js";
import { bindSettings } from "./settings.js";

const help = () => byId("help-dialog", HTMLDialogElement);
const guide = () => byId("sheet-guide", HTMLDialogElement);

export function bindDialogs({ welcome = true } = {}) {
  bindDialogControls();
  help().addEventListener("close", () => setPreferences({ welcomed: true }));
  guide().addEventListener("close", () => setPreferences({ welcomedToSheet: true }));
  if (welcome) offerWelcome();
}

/** The buttons that open and close dialogs, and the fields of Settings. */
export function bindDialogControls() {
  ignoreStrayClicks();
  for (const dialog of document.querySelectorAll("dialog")) {
    // The dialog element itself is the target only when its backdrop is pressed. The press may be
    // the second half of the double click that opened it.
    dialog.addEventListener("mousedown", ({ target, detail }) => {
      if (target === dialog && detail === 1) dialog.close();
    });
    for (const button of dialog.querySelectorAll("[data-close]")) {
      button.addEventListener("click", () => dialog.close());
    }
  }
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = byId(button.getAttribute("data-opens") ?? "", HTMLDialogElement);
    button.addEventListener("click", () => dialog.showModal());
  }
  bindSettings(byId("settings-form", HTMLFormElement));
}

export function offerWelcome() {
  greet();
  watchView(greetInSheet);
}

function greet() {
  if (inSheet() ? preferences.welcomedToSheet : preferences.welcomed) return;
  (inSheet() ? guide() : help()).showModal();
}

const greetInSheet = () => inSheet() && greet();
