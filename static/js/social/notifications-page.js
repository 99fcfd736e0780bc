/** The list of notifications: it marks them as read, and shows new ones as they come. */

import { byId } from "../lib/dom.js";
import { post } from "../net/api.js";
import { showUnread, unreadShown } from "./unread.js";

const through = Number(byId("news").dataset.newest);

async function markRead() {
  if (byId("news").querySelector(".fresh")) await post("notifications/read/", { through });
  showUnread({ unread: 0 });
  if (location.search) return; // a later page has none of the newest
  addEventListener("unread", () => unreadShown() && location.reload());
}

// If that fails they stay unread, so no error is shown.
markRead().catch(() => {});
