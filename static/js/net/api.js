/** Calls the REST API as the current player, and retries with jitter while the server is busy. */

import { showBusy } from "../lib/banners.js";
import { cookie } from "../lib/cookies.js";
import { gettext } from "../lib/i18n.js";

const TIMEOUT_MS = 40_000; // the solver may be at work
const POLL_TIMEOUT_MS = 5000;
const RETRY_FOR_MS = 120_000; // lib/banners.js tells the player so

/** A failed call. Its message is fit to show a player. */
export class ApiError extends Error {
  /**
   * @param {string} code @param {string} message
   * @param {number} [retryAfter] In seconds, if the server was too busy to begin the request.
   */
  constructor(code, message, retryAfter) {
    super(message);
    this.code = code;
    this.retryAfter = retryAfter;
  }
}

/** @param {string} route @returns {Promise<any>} */
export const get = (route) => call("GET", `/api/v1/${route}`);

/**
 * A `get` that gives up soon, for a caller that will ask again while a clock runs. Each try waits
 * longer, or on a busy server it would never reach the front of the queue.
 * @param {string} route @returns {Promise<any>}
 */
export function poll(route, tries = 1) {
  const timeoutMs = Math.min(POLL_TIMEOUT_MS * tries ** 2, TIMEOUT_MS);
  return callOnce("GET", `/api/v1/${route}`, undefined, timeoutMs);
}

/** @param {string} route @param {object} [body] @returns {Promise<any>} */
export const post = (route, body = {}) => call("POST", `/api/v1/${route}`, body);

/** @type {Promise<{guest: number} | null> | undefined} */
let becomingGuest;

/** Creates a guest for an anonymous visitor. */
export async function becomePlayer() {
  if (document.body.dataset.player) return;
  // Shared, or two quick calls would make two guests, and the cookie would keep only one.
  becomingGuest ??= call("POST", "/guest/", {}).finally(() => {
    becomingGuest = undefined;
  });
  const created = await becomingGuest; // null if another tab has made them a player meanwhile
  if (created?.guest) document.body.dataset.playerId = String(created.guest);
  document.body.dataset.player = "guest";
}

/**
 * Posts to a route that needs a player, first becoming one.
 * @param {string} route
 * @param {object} body
 * @param {() => Promise<void>} [whenReady] Awaited before each try. It may throw, to cancel.
 */
export async function postAsPlayer(route, body, whenReady) {
  await whenReady?.();
  await becomePlayer();
  if (!whenReady) return post(route, body);
  return retryWhileBusy(() => whenReady().then(() => callOnce("POST", `/api/v1/${route}`, body)));
}

/** @type {Map<string, Promise<any>>} Calls that are waiting to retry, by method, URL and body. */
const retrying = new Map();

/**
 * Retries while the server is busy. Meanwhile an identical call, as from a second tap, shares it.
 * @param {string} method @param {string} url @param {object} [body] @returns {Promise<any>}
 */
export function call(method, url, body) {
  const key = JSON.stringify([method, url, body]);
  /** @type {Promise<any>} */
  const answer =
    retrying.get(key) ??
    retryWhileBusy(
      () => callOnce(method, url, body),
      () => retrying.set(key, answer),
    ).finally(() => retrying.delete(key));
  return answer;
}

/**
 * Repeats a request while the server answers 503 with Retry-After, and shows the busy banner.
 * @template T
 * @param {() => Promise<T>} request @param {() => void} [onWait] @returns {Promise<T>}
 */
export async function retryWhileBusy(request, onWait) {
  const giveUpAt = Date.now() + RETRY_FOR_MS;
  let withdrawNotice;
  try {
    for (;;) {
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof ApiError) || error.retryAfter === undefined) throw error;
        // Jittered, so that clients refused together do not retry together.
        const wait = error.retryAfter * 1000 * (1 + Math.random());
        if (Date.now() + wait > giveUpAt) throw error;
        withdrawNotice ??= showBusy();
        onWait?.();
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
  } finally {
    withdrawNotice?.();
  }
}

/** @param {string} method @param {string} url @param {object} [body] */
export async function callOnce(method, url, body, timeoutMs = TIMEOUT_MS) {
  const csrf = cookie("klondike_csrf") ?? "";
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
    body: JSON.stringify(body),
    keepalive: method !== "GET", // so that a change made as the page closes still arrives
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(() => {
    throw new ApiError("offline", gettext("The server cannot be reached. Try again in a moment."));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const seconds = response.status === 503 && response.headers.get("Retry-After")?.match(/^\d+$/);
  const retryAfter = seconds ? Math.max(1, Number(seconds[0])) : undefined;
  if (answer?.message) throw new ApiError(answer.code, answer.message, retryAfter);
  const message = csrf
    ? gettext("That did not work. Try again in a moment.")
    : gettext("That did not work. This site needs cookies to keep your game.");
  throw new ApiError("failed", message, retryAfter);
}

/** @param {unknown} error @returns {string} */
export function reasonOf(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}
