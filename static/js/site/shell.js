/** Runs on every page: applies the player's preferences, and binds the spreadsheet's frame. */

import "./reflection.js";
import { bindChrome } from "../sheet/chrome.js";
import { bindAccountControls } from "./account.js";
import { preferences, watchPreferences } from "./preferences.js";

// templates/base.html sets these too, so that the first paint is correct.
watchPreferences(() => {
  const { felt, back, dark, fourColours, hideFigures } = preferences;
  Object.assign(document.documentElement.dataset, { felt, back, dark, fourColours, hideFigures });
});
bindChrome();
bindAccountControls();
