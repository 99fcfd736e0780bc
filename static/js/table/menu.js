/** The toolbar's More menu. A press on an item closes it, unless the item has `data-stays-open`. */

import { byId } from "../lib/dom.js";

// As in css/toolbar.css.
const TIGHT = "(max-width: 940px), (max-height: 480px)";

export function bindMenu() {
  const [button, menu] = [byId("more-tools"), byId("tools-menu")];

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    menu.hidden = !isOpen;
    button.ariaExpanded = String(isOpen);
  }

  function close() {
    setOpen(false);
    button.focus();
  }

  /** @param {KeyboardEvent} event */
  function navigate(event) {
    if (menu.hidden || !["Escape", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation(); // the arrows would choose a card
    if (event.key === "Escape") return close();
    const items = [...menu.querySelectorAll("button")].filter(
      (item) => !item.hidden && !item.disabled,
    );
    const at = items.findIndex((item) => item.matches(":focus"));
    items.at(event.key === "ArrowUp" ? Math.max(at, 0) - 1 : (at + 1) % items.length)?.focus();
  }

  button.addEventListener("click", () => setOpen(Boolean(menu.hidden)));
  for (const element of [button, menu]) element.addEventListener("keydown", navigate);
  // Before the item acts, so that a dialog which it opens returns the focus to the button.
  menu.addEventListener(
    "click",
    ({ target }) => {
      if (!menu.hidden && !(/** @type {Element} */ (target).closest("[data-stays-open]"))) close();
    },
    { capture: true },
  );
  addEventListener("focusin", ({ target }) => {
    if (target !== button && !menu.contains(/** @type {Node} */ (target))) setOpen(false);
  });

  const tight = matchMedia(TIGHT);
  const spare = document.querySelectorAll(".tool.if-room");
  const arrange = () => (tight.matches ? byId("sound") : button).before(...spare);
  tight.addEventListener("change", arrange);
  arrange();
}
