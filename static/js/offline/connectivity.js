/** Whether the server can be reached. `navigator.onLine` knows only of the first hop. */

const POLL_MS = 10_000;
const TIMEOUT_MS = 10_000;

export async function isServerUp() {
  if (!navigator.onLine) return false;
  try {
    const response = await fetch("/healthz", { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return (await response.json()).status === "ok";
  } catch {
    return false;
  }
}

/**
 * Checks now, when the network changes or the tab comes back, and at intervals while it is needed.
 * @param {() => void} check @param {() => boolean} isNeeded
 */
export function watchConnection(check, isNeeded) {
  const checkInView = () => document.hidden || check();
  for (const type of ["online", "offline"]) addEventListener(type, checkInView);
  document.addEventListener("visibilitychange", checkInView);
  setInterval(() => isNeeded() && checkInView(), POLL_MS * (1 + Math.random()));
  checkInView();
}
