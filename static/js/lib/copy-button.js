import { gettext } from "./i18n.js";

const CONFIRM_MS = 2000;

/**
 * Makes a button copy some text, or show it for copying if the clipboard is unavailable.
 * @param {HTMLElement} button
 * @param {() => string | Promise<string | undefined>} textOf Nothing is copied if it gives none.
 */
export function bindCopyButton(button, textOf) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const text = await textOf();
    if (!text) return button.replaceChildren(label ?? "");
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt(gettext("Copy this:"), text);
      return;
    }
    button.textContent = button.dataset.copied ?? gettext("Copied");
    setTimeout(() => button.replaceChildren(label ?? ""), CONFIRM_MS);
  });
}

/** Binds every button that has its text in `data-copy`, or beside it as in parts/copyable.html. */
export function bindCopyButtons() {
  for (const button of document.querySelectorAll("button")) {
    const copy = button.dataset.copy ?? button.closest(".copyable")?.lastElementChild?.textContent;
    if (copy) bindCopyButton(button, () => copy);
  }
}
