/**
 * The service worker, served as /service-worker.js. It keeps the offline table and the files that
 * the table names, and never stores any other response.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = "klondike-{{ version }}"; // games/views/offline.py fills it in
const TABLE = "/offline/";
const LEFT_ALONE = /^\/(api|admin|embed|accounts\/download|healthz|metrics)(\/|$)/;
const FILE_DESTINATIONS = ["script", "style", "image", "font", "manifest"];
const PROXY_FAILURES = [502, 504];

// How long the network may hang. A busy server holds the home page for 5 s, and a game's for 20.
const KEPT_PATIENCE_MS = 3000;
const HOME_PATIENCE_MS = 8000;
const PAGE_PATIENCE_MS = 30_000;

/** @type {Record<string, RegExp>} How each type of file names those that it needs. */
const REFERENCES = {
  "text/html": /\s(?:src|data-other)="(\/[^"]+)"|<link [^>]*?href="(\/[^"]+)"/g,
  "text/css": /url\("(?!data:)([^"]+)"\)/g,
  "application/manifest+json": /"src": "([^"]+)"/g,
};

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || LEFT_ALONE.test(pathname)) return;
  if (request.destination === "document") event.respondWith(page(request, pathname));
  else if (FILE_DESTINATIONS.includes(request.destination)) event.respondWith(file(request));
});

/** If any file fails, so does this version, and the one before stays in use. */
async function install() {
  await keep(new URL(TABLE, location.href).href, await caches.open(CACHE), new Set());
  await worker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter(
    (name) => /^klondike-/.test(name) && name !== CACHE,
  );
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Stores a file, after all that it needs. @param {string} url @param {Cache} cache @param {Set<string>} begun */
async function keep(url, cache, begun) {
  if (begun.has(url)) return;
  begun.add(url);
  const response = await fetch(url, { redirect: "error" });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const pattern = REFERENCES[response.headers.get("Content-Type")?.split(";")[0] ?? ""];
  const found = pattern ? [...(await response.clone().text()).matchAll(pattern)] : [];
  await Promise.all(found.map((name) => keep(new URL(name[1] ?? name[2], url).href, cache, begun)));
  await cache.put(url, response);
}

/** @param {Request} request @param {string} path */
function page(request, path) {
  const isHome = path === "/" || path === "/sheet/";
  const patience = path === TABLE ? KEPT_PATIENCE_MS : isHome ? HOME_PATIENCE_MS : PAGE_PATIENCE_MS;
  return networkFirst(request, patience, () => kept(TABLE));
}

/** An immutable file has its hash in its name, so its copy cannot be stale. @param {Request} request */
async function file(request) {
  const copy = await kept(request.url);
  if (!copy) return fetch(request);
  if (copy.headers.get("Cache-Control")?.includes("immutable")) return copy;
  return networkFirst(request, KEPT_PATIENCE_MS, async () => copy);
}

/**
 * @param {Request} request @param {number} patienceMs
 * @param {() => Promise<Response | undefined>} fallback
 */
async function networkFirst(request, patienceMs, fallback) {
  const fetched = fetch(request);
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, patienceMs));
  const response = await Promise.race([fetched, timeout]).catch(() => undefined);
  if (response && !PROXY_FAILURES.includes(response.status)) return response;
  return (await fallback()) ?? fetched;
}

/** Broken storage must not break the site. @param {string} url */
const kept = (url) =>
  caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
