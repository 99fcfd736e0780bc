/** Toasts, prompts and screen reader announcements. css/notices.css shows one message at a time. */

import { byId, make, makeButton } from "../lib/dom.js";
import { sounds } from "../settings/sound.js";

const TOAST_MS = 3500;
let toastTimer = 0;
/** As it was given, since the sheet rewords the text on the page. */
let promptShown = "";

/**
 * Shows a toast, in place of any other message for as long as it lasts.
 * @param {string} message
 * @param {string} [move] The move, or the card, that it speaks of and must not cover.
 */
export function showToast(message, move) {
  hideToast();
  const toast = byId("toast");
  toast.textContent = message;
  if (move) toast.dataset.move = move;
  toastTimer = setTimeout(hideToast, TOAST_MS);
}

export function hideToast() {
  clearTimeout(toastTimer);
  byId("toast").replaceChildren();
  delete byId("toast").dataset.move;
}

/** A toast that the player did not cause, so it takes no prompt from under their finger. @param {string} message */
export function showPassingNews(message) {
  (byId("offer").firstChild ? announce : showToast)(message);
}

/** Says why a move was refused. @param {string} reason @param {string} [move] */
export function showRefusal(reason, move) {
  sounds.refuse();
  showToast(reason, move);
}

/**
 * Shows a prompt with buttons, which stays until it is answered or hidden.
 * @param {string} message
 * @param {Record<string, () => void>} choices By label. The last is the main one.
 * @param {Node[]} figures What goes between the message and the buttons.
 */
export function showPrompt(message, choices, figures = []) {
  const notice = byId("offer");
  if (notice.firstChild && promptShown === message) return;
  promptShown = message;
  const buttons = Object.entries(choices).map(([label, choose], index, all) =>
    makeButton(index === all.length - 1 ? "button primary" : "button", label, choose),
  );
  notice.replaceChildren(make("p", "", message), ...figures, ...buttons);
}

export function hidePrompt() {
  byId("offer").replaceChildren();
}

/** Announces a message to screen readers only. @param {string} message */
export function announce(message) {
  byId("announcer").replaceChildren(make("span", "", message)); // a new node, so a repeat is spoken
}
