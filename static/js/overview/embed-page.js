/** Keeps an embedded board up to date. It fetches, since a failed reload would break the frame. */

const EVERY_MS = 60_000;
let readAt = Date.now();

async function refresh() {
  if (document.hidden || Date.now() - readAt < EVERY_MS / 2) return;
  readAt = Date.now();
  const text = await fetch(location.href, { signal: AbortSignal.timeout(EVERY_MS / 2) })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("main");
  const shown = document.querySelector("main");
  if (fresh && !fresh.isEqualNode(shown)) shown?.replaceWith(fresh);
}

setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
