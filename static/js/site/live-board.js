/** Keeps the page's #live part up to date while today's board changes. */

import { Socket } from "../net/socket.js";
import { byId } from "./dom.js";

export function keepLive() {
  const live = byId("live");
  const path = live.dataset.socket ?? "";
  if (!path) return;
  let latest = 0;
  /** @type {Socket | undefined} */
  let socket;

  // The first frame counts too: the board may have changed while we were not connected.
  async function update() {
    const request = ++latest;
    const page = await fetch(location.href).then(
      (response) => response.text(),
      () => "",
    );
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("live");
    if (!fresh || request !== latest) return;
    // Only the parts that differ are replaced, so a reader keeps their place and their focus.
    const [oldParts, newParts] = [live, fresh].map((root) => [
      ...root.querySelectorAll("[data-part]"),
    ]);
    for (const [index, old] of oldParts.entries()) {
      if (newParts[index] && !old.isEqualNode(newParts[index])) old.replaceWith(newParts[index]);
    }
  }

  // The server notifies listeners one at a time, so a hidden tab disconnects.
  function listenWhileVisible() {
    socket?.close();
    if (!document.hidden) socket = new Socket(path, { frame: update, dropped() {}, refused() {} });
  }

  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
}
