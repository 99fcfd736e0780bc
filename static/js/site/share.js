import { gettext } from "./i18n.js";

const CONFIRM_MS = 2000;

/**
 * Makes a button copy some text, or show it for copying if the clipboard is unavailable.
 * @param {HTMLElement} button
 * @param {() => string} textOf
 */
export function bindCopyButton(button, textOf) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(textOf());
    } catch {
      prompt(gettext("Copy this:"), textOf());
      return;
    }
    button.textContent = button.dataset.copied ?? gettext("Copied");
    setTimeout(() => button.replaceChildren(label ?? ""), CONFIRM_MS);
  });
}
