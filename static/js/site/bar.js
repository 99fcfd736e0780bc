/** The bar's menu, its live count of unread notifications, and the announcement under it. */

import { Socket } from "../net/socket.js";
import { byId, write } from "./dom.js";

/** @typedef {{text: string, url: string}} Latest */

// The page came with its count, and its own sockets should go first.
const LISTEN_AFTER_MS = 2000;
const HEADLINE_MS = 8000;

let headlineTimer = 0;

export function bindBar() {
  const menu = byId("more", HTMLDetailsElement);
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (!menu.contains(/** @type {Node} */ (target))) menu.open = false;
    });
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });

  const announcement = document.getElementById("announcement");
  announcement?.querySelector("button")?.addEventListener("click", () => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `klondike_read=${announcement.dataset.id}; path=/; max-age=31536000`;
    announcement.remove();
  });

  /** @type {Socket | undefined} */
  let socket;
  let timer = 0;
  // Only while it is in view, or many tabs would use up the sockets that a player may hold.
  function listenWhileVisible() {
    socket?.close();
    clearTimeout(timer);
    if (document.hidden || document.body.matches(".on-wall")) return;
    timer = setTimeout(() => {
      if (!document.body.dataset.player) return listenWhileVisible(); // they may yet become a guest
      socket = new Socket("/ws/me/", { frame: showUnread, dropped() {}, refused() {} });
    }, LISTEN_AFTER_MS);
  }
  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
}

export const unreadShown = () =>
  Number(document.querySelector("[data-unread]")?.getAttribute("data-unread"));

/** @param {{unread?: number, latest?: Latest | null}} frame */
export function showUnread({ unread, latest }) {
  if (unread === undefined) return;
  const isNews = latest && unread > unreadShown() && latest.url !== location.pathname;
  if (isNews) showHeadline(latest.text);
  for (const bell of document.querySelectorAll("[data-unread]")) {
    bell.setAttribute("data-unread", String(unread));
    bell.querySelector("b")?.replaceChildren(String(unread));
  }
  dispatchEvent(new Event("unread"));
}

/** Shows a line of news for a few seconds. @param {string} text */
export function showHeadline(text) {
  clearTimeout(headlineTimer);
  write("headline", text);
  headlineTimer = setTimeout(write, HEADLINE_MS, "headline", "");
}
