/** Waits for an organiser's answer, which comes as a notification. A reload then shows it. */

import { unreadShown } from "../site/bar.js";

let known = unreadShown();

addEventListener("unread", () => {
  if (unreadShown() > known) location.reload();
  known = unreadShown();
});
