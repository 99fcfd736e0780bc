/**
 * Whether the site looks like a card table or a spreadsheet. A cookie carries the choice, so that
 * the server renders the next page in the same view, with no flash of the other.
 */

import { byId } from "../site/dom.js";

const root = document.documentElement;
const HOMES = ["/", "/sheet/"];

/** @type {(() => void)[]} */
const watchers = [];

export const inSheet = () => root.dataset.view === "sheet";
export const isCovered = () => "covered" in root.dataset;
export const homePath = () => HOMES[Number(inSheet())];

/** @param {() => void} watcher Called after each switch. */
export const watchView = (watcher) => watchers.push(watcher);

export function switchView() {
  root.dataset.view = inSheet() ? "table" : "sheet";
  delete root.dataset.covered;
  if (HOMES.includes(location.pathname)) history.replaceState(null, "", homePath());
  const icon = byId("icon", HTMLLinkElement);
  [icon.href, icon.dataset.other] = [icon.dataset.other ?? "", icon.href];
  [document.title, root.dataset.otherTitle] = [root.dataset.otherTitle ?? "", document.title];
  rememberView();
  for (const watcher of watchers) watcher();
}

export function rememberView() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `klondike_view=${root.dataset.view}; path=/; samesite=lax`;
}
