/** Keeps Together's lists current while its tab is visible. The server renders them. */

import { showLocalTimes } from "../lib/dates.js";
import { byId, make } from "../lib/dom.js";
import { delayOfExtras } from "../lib/extras.js";

const POLL_MS = 5000;
const TIMEOUT_MS = 10_000;
const CONTROLS = "a, button";

/** @type {Map<string, string>} Each part as last sent. On the page, its times have been rewritten. */
const sent = new Map();

export function watchWhatsOn() {
  let timer = 0;
  async function poll() {
    clearTimeout(timer);
    if (document.hidden) return;
    const isCurrent = await refresh();
    byId("now-stale").hidden = isCurrent;
    clearTimeout(timer); // another poll may have begun meanwhile
    timer = setTimeout(poll, isCurrent ? POLL_MS : POLL_MS * (1 + Math.random()));
  }
  timer = setTimeout(poll, delayOfExtras(POLL_MS));
  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);
}

/** @returns {Promise<boolean>} Whether the server answered. */
async function refresh() {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  // A private site redirects to its login page.
  const html = await fetch("/together/now/", { signal, redirect: "error" })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const template = make("template");
  template.innerHTML = html;
  for (const part of [...template.content.children]) show(part);
  showLocalTimes();
  return Boolean(html);
}

/** Replaces the page's part that has the same id, and keeps the focus on its control. @param {Element} part */
function show(part) {
  const old = document.getElementById(part.id);
  const isInUse = old?.querySelector(":active, [aria-busy=true]");
  if (!old || isInUse || sent.get(part.id) === part.innerHTML) return;
  sent.set(part.id, part.innerHTML);
  const focused = old.querySelector(":focus");
  old.replaceChildren(...part.childNodes);
  if (!(focused instanceof HTMLElement)) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (old.querySelectorAll(CONTROLS));
  const same = [...controls].find((each) => targetOf(each) === targetOf(focused));
  if (!same) old.tabIndex = -1;
  (same ?? old).focus({ preventScroll: true });
}

/** What a link or a button leads to. @param {HTMLElement} control */
const targetOf = (control) =>
  control.getAttribute("href") ?? control.dataset.invite ?? control.dataset.find;
