/**
 * Whether the site looks like a card table or a spreadsheet ("the sheet"), and whether the sheet is
 * covered by a decoy with no game in it. Cookies carry both, so that the server renders the next
 * page the same way (klondike_site/context.py), with no flash of the other view.
 */

import { cookie, setCookie } from "../lib/cookies.js";
import { byId } from "../lib/dom.js";
import { preferences } from "./preferences.js";

const root = document.documentElement;
const HOMES = ["/", "/sheet/"];
const RETRY_MS = 3000;

/** @type {Set<() => void>} */
const watchers = new Set();
/** @type {Set<() => void>} */
const coverWatchers = new Set();
// The view and the cover are the same in every tab, since they share the cookies that a reload follows.
const otherTabs = new BroadcastChannel("klondike.view");

export const inSheet = () => root.dataset.view === "sheet";
export const isCovered = () => "covered" in root.dataset;
export const homePath = () => HOMES[Number(inSheet())];

/** @param {() => void} watcher Called after each switch. */
export const watchView = (watcher) => watchers.add(watcher);

/** @param {() => void} watcher Called after the game is covered or uncovered. */
export const watchCover = (watcher) => coverWatchers.add(watcher);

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
    if ((await (loading ?? start(true))) || !inSheet()) return;
    byId("sheet-missing").hidden = false;
    reloadWhenReachable();
  });
}

/** Reloading with the server away would replace the game with the browser's error page. */
async function reloadWhenReachable() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (!inSheet()) return;
  if (answer && answer.status < 500) location.reload();
  else setTimeout(reloadWhenReachable, RETRY_MS);
}

/** Switches every tab. Does nothing while the game is covered. */
export function switchView() {
  if (!isCovered()) showEverywhere({ sheet: !inSheet(), covered: false });
}

/** Covers or uncovers the game, in every tab. @param {boolean} covered */
export const setCover = (covered) => showEverywhere({ sheet: covered || inSheet(), covered });

/** Applies the cookies. The cached offline table, or a page restored by Back, may predate them. */
export function followCookies() {
  const follow = () => {
    const covered = cookie("klondike_covered") === "true";
    const isChosen = covered || cookie("klondike_view") === "sheet";
    const sheet = isChosen || inSheet() || location.pathname === HOMES[1];
    if (sheet === isChosen) show({ sheet, covered });
    else showEverywhere({ sheet, covered });
  };
  revealOfflineTable();
  follow();
  addEventListener("pageshow", ({ persisted }) => persisted && follow());
  otherTabs.addEventListener("message", ({ data }) => show(data));
}

/** Its one copy serves both views, so it comes hidden (sheet.css), under a title that suits either. */
function revealOfflineTable() {
  const title = document.querySelector("title");
  if (!title?.dataset.own) return;
  document.title = title.dataset.own;
  delete title.dataset.own;
}

/** @typedef {{sheet: boolean, covered: boolean}} Look */

/** @param {Look} look */
function showEverywhere(look) {
  show(look);
  otherTabs.postMessage(look);
}

/** @param {Look} look */
function show({ sheet, covered }) {
  if (sheet !== inSheet()) swapView();
  const coverChanges = covered !== isCovered();
  root.toggleAttribute("data-covered", covered);
  showHomePath();
  rememberView();
  if (coverChanges) for (const watcher of coverWatchers) watcher();
}

function swapView() {
  root.dataset.view = inSheet() ? "table" : "sheet";
  const icon = byId("icon", HTMLLinkElement);
  [icon.href, icon.dataset.other] = [icon.dataset.other ?? "", icon.href];
  [document.title, root.dataset.otherTitle] = [root.dataset.otherTitle ?? "", document.title];
  for (const watcher of watchers) watcher();
}

function showHomePath() {
  if (HOMES.includes(location.pathname) && location.pathname !== homePath())
    history.replaceState(history.state, "", homePath());
}

function rememberView() {
  const lasts = inSheet(); // or a restart would show the table
  setCookie("klondike_view", String(root.dataset.view), { lasts });
  setCookie("klondike_covered", String(isCovered()), { lasts });
}
