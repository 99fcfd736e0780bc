/** The two banners that any page can show: a line of news, and that the server is busy. */

import { write } from "./dom.js";
import { gettext } from "./i18n.js";

const HEADLINE_MS = 8000;

let headlineTimer = 0;
let waiting = 0;

/** Shows a line of news for a few seconds. @param {string} text */
export function showHeadline(text) {
  clearTimeout(headlineTimer);
  write("headline", text);
  headlineTimer = setTimeout(write, HEADLINE_MS, "headline", "");
}

/** Shows the busy banner until every caller has hidden it. @returns {() => void} Hides it. */
export function showBusy() {
  if (waiting++ === 0) show();
  return () => {
    if (--waiting === 0) notice().replaceChildren();
  };
}

const notice = () => /** @type {HTMLElement} */ (document.getElementById("busy"));

function show() {
  const dialogs = new MutationObserver(() => (waiting ? place() : dialogs.disconnect()));
  dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  place();
  notice().textContent = gettext("The site is busy. Trying again, for up to two minutes…");
}

/** A modal dialog dims all that is outside it, and hides it from screen readers. */
function place() {
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (notice().parentElement !== parent) parent.append(notice());
}
