/** Watches whether the server can be reached. `navigator.onLine` knows only of the first hop. */

const POLL_MS = 10_000;
const TIMEOUT_MS = 10_000;

/**
 * Asks now, when the network or the tab comes back, and every so often while there is a need.
 * @param {(hasSignal: boolean) => void} report @param {() => boolean} isNeeded
 * @returns {() => Promise<void>} Asks at once.
 */
export function watchSignal(report, isNeeded) {
  async function check() {
    if (!document.hidden) report(navigator.onLine && (await isServerUp()));
  }
  for (const type of ["online", "offline"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", check);
  setInterval(() => isNeeded() && check(), POLL_MS * (1 + Math.random()));
  check();
  return check;
}

async function isServerUp() {
  try {
    const response = await fetch("/healthz", { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return (await response.json()).status === "ok";
  } catch {
    return false;
  }
}
