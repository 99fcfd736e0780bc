/** The two banners that any page can show: a line of news, and that the server is busy. */

import { byId, make, makeButton, makeLink } from "./dom.js";
import { gettext, pgettext } from "./i18n.js";

const HEADLINE_MS = 8000;
const STRAY_TAP_MS = 500; // a tap this soon was aimed at what the banner now covers

let headlineTimer = 0;
let waiting = 0;

/**
 * Shows a line of news for a few seconds, or for as long as the player is at it.
 * @param {string} text @param {string} [url] Where a tap on it leads.
 * @returns {() => void} Hides it, unless other news has taken its place.
 */
export function showHeadline(text, url) {
  const headline = byId("headline");
  const words = url ? makeLink(url, text) : make("span", "", text);
  const hide = () => words.isConnected && headline.replaceChildren();
  const close = makeButton("", "", hide);
  close.ariaLabel = pgettext("verb", "Close");
  const shownAt = performance.now();
  words.addEventListener("click", (click) => {
    if (click.timeStamp - shownAt < STRAY_TAP_MS) click.preventDefault();
  });
  headline.replaceChildren(words, close);

  clearInterval(headlineTimer);
  headlineTimer = setInterval(() => {
    if (headline.matches(":hover, :focus-within")) return;
    clearInterval(headlineTimer);
    hide();
  }, HEADLINE_MS);
  return hide;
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
