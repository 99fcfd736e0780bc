/** The top bar's menu, and the announcement under it. */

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
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `klondike_read=${announcement.dataset.id}; path=/; max-age=31536000`;
    announcement.remove();
  });
}
