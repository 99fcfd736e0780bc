/** Waits for an organiser's answer, which comes as a notification. A reload then shows it. */

import { unreadShown } from "../social/unread.js";

let known = unreadShown();

addEventListener("unread", () => {
  if (unreadShown() > known) location.reload();
  known = unreadShown();
});
