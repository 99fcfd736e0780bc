/** Runs on every page: applies the player's preferences, and binds the spreadsheet's frame. */

import "./aria-polyfill.js";
import { prepareForOffline } from "../offline/background.js";
import { preferences, watchPreferences } from "../settings/preferences.js";
import { watchUnread } from "../social/unread.js";
import { clearStartMark } from "../table/start-intent.js";
import { bindAccountControls } from "./account.js";
import { bindBar } from "./bar.js";
import { bindSheetFrame } from "./sheet-frame.js";

// templates/base.html sets these too, so that the first paint is correct.
watchPreferences(() => {
  const { felt, back, dark, fourColours, hideFigures } = preferences;
  Object.assign(document.documentElement.dataset, { felt, back, dark, fourColours, hideFigures });
});
// Whoever has gone to any other page has given up on their press of Start.
addEventListener("pageshow", () => location.pathname.endsWith("/play/") || clearStartMark());
bindSheetFrame();
bindAccountControls();
bindBar();
watchUnread();
prepareForOffline();
