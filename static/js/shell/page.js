/** Runs on every page: preferences, the top bar, the sheet's frame, quick match and offline support. */

import "./aria-polyfill.js";
import { rememberZone, showLocalTimes } from "../lib/dates.js";
import { prepareForOffline } from "../offline/background.js";
import { sendWaitingLessons } from "../puzzles/lessons-done.js";
import { carrySearch, watchSearch } from "../races/search.js";
import { showSearchStrip } from "../races/search-strip.js";
import { pace } from "../settings/motion.js";
import { preferences, watchPreferences } from "../settings/preferences.js";
import { watchUnread } from "../social/unread.js";
import { clearStartIntent } from "../table/start-intent.js";
import { bindAccountControls } from "./account.js";
import { bindBar } from "./bar.js";
import { bindSheetFrame } from "./sheet-frame.js";

// templates/base.html sets these too, so that the first paint is correct.
watchPreferences(() => {
  const { felt, back, dark, fourColours, hideFigures } = preferences;
  Object.assign(document.documentElement.dataset, { felt, back, dark, fourColours, hideFigures });
});
watchPreferences(() => document.documentElement.style.setProperty("--pace", String(pace())));
// Going to any page but a timed table cancels a press of Start.
addEventListener("pageshow", () => location.pathname.endsWith("/play/") || clearStartIntent());
rememberZone();
showLocalTimes();
bindSheetFrame();
bindAccountControls();
bindBar();
watchUnread();
carrySearch();
watchSearch(showSearchStrip);
prepareForOffline();
sendWaitingLessons();
