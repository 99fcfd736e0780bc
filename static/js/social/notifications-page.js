/** The list of notifications: it marks them as read, and follows them as they come and go. */

import { byId } from "../lib/dom.js";
import { get, post } from "../net/api.js";
import { showUnread, unreadShown } from "./unread.js";

const through = Number(byId("news").dataset.newest);

async function markRead() {
  if (byId("news").querySelector(".fresh")) await post("notifications/read/", { through });
  showUnread({ unread: 0 });
  if (location.search) return; // a later page has none of the newest
  addEventListener("unread", () => {
    if (unreadShown()) location.reload();
    else dropWithdrawn().catch(() => {}); // the socket's next connection tries again
  });
}

async function dropWithdrawn() {
  /** @type {{results: {id: number}[]}} */
  const { results } = await get("notifications/");
  for (const row of byId("news").querySelectorAll("li")) {
    if (!results.some(({ id }) => id === Number(row.dataset.id))) row.remove();
  }
  if (!results.length && through) location.reload(); // for the text of an empty list
}

// If that fails they stay unread, so no error is shown.
markRead().catch(() => {});
