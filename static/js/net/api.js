/** Calls to the REST API, as the player who is logged in. */

import { gettext } from "../site/i18n.js";

const TIMEOUT_MS = 40_000; // the solver may be at work
const POLL_TIMEOUT_MS = 5000;

/** A failed call. Its message is fit to show a player. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} route @returns {Promise<any>} */
export const get = (route) => call("GET", `/api/v1/${route}`);

/**
 * A `get` that gives up soon, for a caller that will ask again while a clock runs.
 * @param {string} route @returns {Promise<any>}
 */
export const poll = (route) => call("GET", `/api/v1/${route}`, undefined, POLL_TIMEOUT_MS);

/** @param {string} route @param {object} [body] @returns {Promise<any>} */
export const post = (route, body = {}) => call("POST", `/api/v1/${route}`, body);

/** @type {Promise<unknown> | undefined} */
let becomingGuest;

/**
 * Posts to a route that needs a player, first creating a guest for an anonymous visitor.
 * @param {string} route
 * @param {object} body
 */
export async function postAsPlayer(route, body) {
  if (!document.body.dataset.player) {
    // Shared, or two quick calls would make two guests, and the cookie would keep only one.
    becomingGuest ??= call("POST", "/guest/", {}).finally(() => {
      becomingGuest = undefined;
    });
    await becomingGuest;
    document.body.dataset.player = "guest";
  }
  return post(route, body);
}

/** @param {string} method @param {string} url @param {object} [body] */
export async function call(method, url, body, timeoutMs = TIMEOUT_MS) {
  const csrf = document.cookie.match(/(?:^|; )klondike_csrf=(\w+)/)?.[1] ?? "";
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
  if (answer?.message) throw new ApiError(answer.code, answer.message);
  const message = csrf
    ? gettext("That did not work. Try again in a moment.")
    : gettext("That did not work. This site needs cookies to keep your game.");
  throw new ApiError("failed", message);
}

/** @param {unknown} error @returns {string} */
export function reasonOf(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}
