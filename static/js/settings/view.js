/**
 * Whether the site looks like a card table or a spreadsheet ("the sheet"), and whether the sheet is
 * covered by a decoy with no game in it. Cookies carry both, so that the server renders the next
 * page the same way (klondike_site/context.py), with no flash of the other view.
 */

import { byId } from "../lib/dom.js";
import { preferences } from "./preferences.js";

const root = document.documentElement;
const HOMES = ["/", "/sheet/"];
const RETRY_MS = 3000;

/** @type {(() => void)[]} */
const watchers = [];
/** @type {(() => void)[]} */
const coverWatchers = [];
// The cover is the same in every tab, since they share the cookie that a reload follows.
const otherTabs = new BroadcastChannel("klondike.cover");

export const inSheet = () => root.dataset.view === "sheet";
export const isCovered = () => "covered" in root.dataset;
export const homePath = () => HOMES[Number(inSheet())];

/** @param {() => void} watcher Called after each switch. */
export const watchView = (watcher) => watchers.push(watcher);

/** @param {() => void} watcher Called after the game is covered or uncovered. */
export const watchCover = (watcher) => coverWatchers.push(watcher);

/**
 * Imports the sheet's code at the first switch, or at once for a player who has used it before.
 * css/sheet.css and the sheet's frame are in every page, so the switch itself waits for no network.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {(module: Module, afterSwitch: boolean) => void} [ready]
 */
export function loadWithSheet(load, ready = () => {}) {
  /** @type {Promise<Module | undefined> | undefined} */
  let loading;
  /** @param {boolean} afterSwitch */
  function start(afterSwitch) {
    loading = load().catch(() => undefined);
    loading.then((module) => module && ready(module, afterSwitch));
    return loading;
  }
  if (inSheet() || preferences.welcomedToSheet) start(false);
  watchView(async () => {
    // A browser does not retry a failed import, and a new release deletes the old files.
    if (!(await (loading ?? start(true))) && inSheet()) reloadWhenReachable();
  });
}

/** Reloading with the server away would replace the game with the browser's error page. */
async function reloadWhenReachable() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (!inSheet()) return;
  if (answer && answer.status < 500) location.reload();
  else setTimeout(reloadWhenReachable, RETRY_MS);
}

/** Does nothing while the game is covered. */
export function switchView() {
  if (isCovered()) return;
  root.dataset.view = inSheet() ? "table" : "sheet";
  showHomePath();
  const icon = byId("icon", HTMLLinkElement);
  [icon.href, icon.dataset.other] = [icon.dataset.other ?? "", icon.href];
  [document.title, root.dataset.otherTitle] = [root.dataset.otherTitle ?? "", document.title];
  rememberView();
  for (const watcher of watchers) watcher();
}

/** Covers or uncovers the game, in every tab. @param {boolean} covered */
export function setCover(covered) {
  showCover(covered);
  otherTabs.postMessage(covered);
}

/** Applies the cookies. The cached offline table, or a page restored by Back, may predate them. */
export function followCookies() {
  const follow = () => {
    const cookies = document.cookie.split("; ");
    const isChosen = cookies.includes("klondike_view=sheet") || location.pathname === HOMES[1];
    if (isChosen && !inSheet()) switchView();
    showCover(cookies.includes("klondike_covered=true"));
    showHomePath();
  };
  follow();
  addEventListener("pageshow", ({ persisted }) => persisted && follow());
  otherTabs.addEventListener("message", ({ data }) => showCover(data));
}

/** @param {boolean} covered */
function showCover(covered) {
  if (covered && !inSheet()) switchView();
  const changes = covered !== isCovered();
  root.toggleAttribute("data-covered", covered);
  rememberView();
  if (changes) for (const watcher of coverWatchers) watcher();
}

function showHomePath() {
  if (HOMES.includes(location.pathname) && location.pathname !== homePath())
    history.replaceState(null, "", homePath());
}

function rememberView() {
  for (const cookie of [`klondike_view=${root.dataset.view}`, `klondike_covered=${isCovered()}`]) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `${cookie}; path=/; samesite=lax`;
  }
}
