/** Reloads when a notification arrives, since it may be an organiser's answer to a request. */

import { unreadShown } from "../social/unread.js";

let known = unreadShown();

addEventListener("unread", () => {
  if (unreadShown() > known) location.reload();
  known = unreadShown();
});
