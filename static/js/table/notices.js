/** Toasts, prompts and screen reader announcements. */

import { byId, make, makeButton } from "../lib/dom.js";
import { sounds } from "../settings/sound.js";

const TOAST_MS = 3500;
let toastTimer = 0;

/** Shows a toast. @param {string} message */
export function showToast(message) {
  const toast = byId("toast");
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

/** Says why a move was refused. @param {string} reason */
export function showRefusal(reason) {
  sounds.refuse();
  showToast(reason);
}

/**
 * Shows a prompt with buttons, which stays until it is answered or hidden.
 * @param {string} message
 * @param {Record<string, () => void>} choices By label. The last is the main one.
 */
export function showPrompt(message, choices) {
  const notice = byId("offer");
  if (notice.firstChild?.textContent === message) return;
  const buttons = Object.entries(choices).map(([label, choose], index, all) =>
    makeButton(index === all.length - 1 ? "button primary" : "button", label, choose),
  );
  notice.replaceChildren(make("p", "", message), ...buttons);
}

export function hidePrompt() {
  byId("offer").replaceChildren();
}

/** Announces a message to screen readers only. @param {string} message */
export function announce(message) {
  byId("announcer").replaceChildren(make("span", "", message)); // a new node, so a repeat is spoken
}
