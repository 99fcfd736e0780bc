/** The top bar's menu, and the announcement under it. */

import { setCookie } from "../lib/cookies.js";
import { byId } from "../lib/dom.js";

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
    setCookie("klondike_read", String(announcement.dataset.id));
    announcement.remove();
  });
}
