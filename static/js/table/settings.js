/** The Settings form. Each field is named after the preference that it sets. */

import { byId } from "../lib/dom.js";
import { preferences, setPreferences, watchPreferences } from "../settings/preferences.js";
import { switchView } from "../settings/view.js";
import { bindLooks } from "./looks.js";

/** @param {HTMLFormElement} form */
export function bindSettings(form) {
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    setPreferences({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
  });
  watchPreferences(() => {
    const chosen = new Map(Object.entries(preferences));
    for (const field of form.querySelectorAll("input")) {
      const value = chosen.get(field.name);
      field.checked = field.type === "checkbox" ? value === true : value === field.value;
    }
  });
  bindLooks(form);
  byId("switch-view").addEventListener("click", switchView);
}
