/** The top bar's live count of unread notifications. */

import { showHeadline } from "../lib/banners.js";
import { delayOfExtras } from "../lib/extras.js";
import { Socket } from "../net/socket.js";

/** @typedef {{id: number, text: string, url: string}} Latest */

// The page came with its count, and its own sockets should connect first.
const LISTEN_AFTER_MS = 2000;

/** @type {{id: number, hide: () => void} | undefined} The latest one that had the banner. */
let announced;
/** @type {number | undefined} The highest id so far. An invitation that is sent again has a new
 * one, and leaves the count as it was. */
let newestId;

/** Listens only while the tab is visible, or many tabs would use up the player's socket limit. */
export function watchUnread() {
  /** @type {Socket | undefined} */
  let socket;
  let timer = 0;
  function listenWhileVisible() {
    socket?.close();
    clearTimeout(timer);
    if (document.hidden || document.body.matches(".on-wall")) return;
    timer = setTimeout(() => {
      if (!document.body.dataset.player) return listenWhileVisible(); // they may yet become a guest
      socket = new Socket("/ws/me/", { frame: showUnread });
    }, delayOfExtras(LISTEN_AFTER_MS));
  }
  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
}

export const unreadShown = () =>
  Number(document.querySelector("[data-unread]")?.getAttribute("data-unread"));

/** @param {{unread?: number, latest?: Latest | null}} frame */
export function showUnread({ unread, latest }) {
  if (unread === undefined) return;
  const isNew = latest && (unread > unreadShown() || latest.id > (newestId ?? latest.id));
  const isNews = isNew && latest.url !== location.pathname;
  newestId = Math.max(newestId ?? 0, latest?.id ?? 0);
  if (isNews) announced = { id: latest.id, hide: showHeadline(latest.text, latest.url) };
  else if (latest?.id !== announced?.id) announced?.hide(); // it was withdrawn, or read elsewhere
  for (const bell of document.querySelectorAll("[data-unread]")) {
    bell.setAttribute("data-unread", String(unread));
    bell.querySelector("b")?.replaceChildren(String(unread));
  }
  dispatchEvent(new Event("unread"));
}
