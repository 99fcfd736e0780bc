/**
 * The service worker, served as /service-worker.js. It caches /offline/ and the files that this
 * page names. That page is rendered without a request, so it holds nothing personal. The worker's
 * source includes the page's hash, so a new release, language or site name makes the browser
 * install it again and drop the old cache.
 *
 * Once a page asks for it, the worker keeps /puzzles/offline/ and its files too. They have a cache
 * of their own, which outlives the worker and is complete in itself, so a failed update leaves the
 * old puzzles working.
 *
 * A page is fetched from the network. After a failure, a 502, a 504 or a timeout, the offline table
 * takes its place, or under /puzzles/ the offline puzzles. A cached file with a hash in its name
 * comes from the cache; any other is tried on the network first. Forms, the API, the admin, frames
 * and downloads bypass the worker.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = "klondike-{{ version }}"; // the view that serves this file fills it in
const TABLE = "/offline/";
const PUZZLES_CACHE = "klondike.puzzles";
const PUZZLES = "/puzzles/offline/";
const BYPASSED = /^\/(api|admin|embed|accounts\/download|healthz|metrics)(\/|$)/;
const FILE_DESTINATIONS = ["script", "style", "image", "font", "manifest"];
const PROXY_FAILURES = [502, 504];

// How long to wait for the network. A busy server queues the home page for 5 s, and a game's for 20.
const CACHED_TIMEOUT_MS = 3000;
const HOME_TIMEOUT_MS = 8000;
const PAGE_TIMEOUT_MS = 30_000;

/** @type {Record<string, RegExp>} Finds the URLs that each type of file refers to. */
const REFERENCES = {
  "text/html": /\s(?:src|data-other)="(\/[^"]+)"|<link [^>]*?href="(\/[^"]+)"/g,
  "text/css": /url\("(?!data:)([^"]+)"\)/g,
  "application/manifest+json": /"src": "([^"]+)"/g,
};

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => {
  if (event.data === "keep-puzzles") event.waitUntil(keepPuzzles());
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || BYPASSED.test(pathname)) return;
  if (request.destination === "document") event.respondWith(page(request, pathname));
  else if (FILE_DESTINATIONS.includes(request.destination)) event.respondWith(file(request));
});

/** If any file fails, the install fails, and the previous version stays in use. */
async function install() {
  await cacheFile(new URL(TABLE, location.href).href, await caches.open(CACHE), new Set());
  if (await caches.has(PUZZLES_CACHE)) await keepPuzzles();
  await worker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter(
    (name) => /^klondike-/.test(name) && name !== CACHE,
  );
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** One update at a time, since each ends by deleting the files that its page does not name. */
const keepPuzzles = () => navigator.locks.request(PUZZLES_CACHE, updatePuzzles).catch(() => {}); // the next visit tries again

async function updatePuzzles() {
  const [cache, named] = [await caches.open(PUZZLES_CACHE), new Set()];
  await cacheFile(new URL(PUZZLES, location.href).href, cache, named);
  const outdated = (await cache.keys()).filter(({ url }) => !named.has(url));
  await Promise.all(outdated.map((request) => cache.delete(request)));
}

/**
 * Caches a file after those that it refers to, so that a cached page is always complete.
 * @param {string} url @param {Cache} cache @param {Set<string>} seen
 */
async function cacheFile(url, cache, seen) {
  if (seen.has(url)) return;
  seen.add(url);
  const copy = await cache.match(url, { ignoreVary: true });
  const response = copy && isImmutable(copy) ? copy : await fetch(url, { redirect: "error" });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const pattern = REFERENCES[response.headers.get("Content-Type")?.split(";")[0] ?? ""];
  const found = pattern ? [...(await response.clone().text()).matchAll(pattern)] : [];
  await Promise.all(
    found.map((name) => cacheFile(new URL(name[1] ?? name[2], url).href, cache, seen)),
  );
  if (response !== copy) await cache.put(url, response);
}

/** @param {Request} request @param {string} path */
async function page(request, path) {
  const puzzles = path.startsWith("/puzzles/") && (await cached(PUZZLES, PUZZLES_CACHE));
  if (puzzles) return networkFirst(request, HOME_TIMEOUT_MS, async () => puzzles);
  const isHome = path === "/" || path === "/sheet/";
  const ms = path === TABLE ? CACHED_TIMEOUT_MS : isHome ? HOME_TIMEOUT_MS : PAGE_TIMEOUT_MS;
  return networkFirst(request, ms, () => cached(TABLE, CACHE));
}

/** @param {Request} request */
async function file(request) {
  const copy = (await cached(request.url, CACHE)) ?? (await cached(request.url, PUZZLES_CACHE));
  if (!copy) return fetch(request);
  if (isImmutable(copy)) return copy;
  return networkFirst(request, CACHED_TIMEOUT_MS, async () => copy);
}

/**
 * @param {Request} request @param {number} timeoutMs
 * @param {() => Promise<Response | undefined>} fallback
 */
async function networkFirst(request, timeoutMs, fallback) {
  const fetched = fetch(request);
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, timeoutMs));
  const response = await Promise.race([fetched, timeout]).catch(() => undefined);
  if (response && !PROXY_FAILURES.includes(response.status)) return response;
  return (await fallback()) ?? fetched;
}

/** Such a file has its hash in its name, so its copy cannot be stale. @param {Response} response */
const isImmutable = (response) => response.headers.get("Cache-Control")?.includes("immutable");

/** Broken storage must not break the site. @param {string} url @param {string} cacheName */
const cached = (url, cacheName) =>
  caches.match(url, { cacheName, ignoreVary: true }).catch(() => undefined);
