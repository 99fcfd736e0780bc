import { gettext } from "./i18n.js";

const CONFIRM_MS = 2000;

/** If the clipboard is unavailable, it shows the text instead and gives false. @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt(gettext("Copy this:"), text);
    return false;
  }
}

/**
 * Makes a button copy some text.
 * @param {HTMLElement} button
 * @param {() => string} textOf
 */
export function bindCopyButton(button, textOf) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (!(await copyText(textOf()))) return;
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
