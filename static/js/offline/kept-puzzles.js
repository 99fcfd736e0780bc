/** The puzzles that the service worker keeps, once they have been opened in this browser. */

import { delayOfExtras } from "../lib/extras.js";

// As in worker.js and games/puzzles/urls.py.
const CACHE = "klondike.puzzles";
const PAGE = "/puzzles/offline/";
const POSITIONS = "/puzzles/positions.json";

const KEEP_AFTER_MS = 1000; // the page's own requests go first

/** Asks the worker to download them, or to bring them up to date. */
export function keepPuzzles() {
  const workers = navigator.serviceWorker; // none without HTTPS
  const ask = () => workers?.controller?.postMessage("keep-puzzles");
  setTimeout(ask, delayOfExtras(KEEP_AFTER_MS));
  workers?.addEventListener("controllerchange", ask); // on a first visit there is no worker yet
}

/** The page is cached last, so with it they are complete. */
export const hasKeptPuzzles = async () => Boolean(await kept(PAGE));

/** @type {any[] | undefined} */
let puzzles;

/** Each as the API gives it, with its `themes`. */
export async function keptPuzzles() {
  puzzles ??= await (await kept(POSITIONS))?.json();
  return puzzles ?? [];
}

/** Whatever its version. Storage may be blocked. @param {string} path */
const kept = (path) =>
  globalThis.caches
    ?.match(path, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })
    .catch(() => undefined);
