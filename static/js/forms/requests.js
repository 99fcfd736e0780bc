/** Runs a button's request: one at a time, and with any error shown on the page. */

import { byId, write } from "../lib/dom.js";
import { reasonOf } from "../net/api.js";

const LONGEST_NAVIGATION_MS = 10_000;

/**
 * Runs a request and, if it fails, shows why: by default in the page's #error.
 * @template T
 * @param {() => Promise<T>} request @param {(reason: string) => void} explain
 */
export async function tryRequest(request, explain = showError) {
  write("error", "");
  try {
    return await request();
  } catch (error) {
    explain(reasonOf(error));
  }
}

/**
 * Makes a button run a request, and ignore further clicks until it is answered. It ignores the
 * second half of a double click too, which may have been meant for a button that was in its place.
 * @param {HTMLElement} button @param {() => Promise<unknown>} request
 */
export function bindRequest(button, request) {
  button.addEventListener("click", ({ detail }) => detail < 2 && whileBusy(button, request));
}

/**
 * Runs a request for a button, unless its last one is still unanswered.
 * @param {HTMLElement} button @param {() => Promise<unknown>} request
 */
export async function whileBusy(button, request) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await tryRequest(request);
  button.ariaBusy = "false";
}

/**
 * Goes to another page. This one still takes clicks while that loads, so the promise keeps a
 * button busy until the player comes back, or a timeout suggests that the load was stopped.
 * @param {string} [url] Without one, it reloads this page.
 */
export function navigateTo(url) {
  if (url) location.assign(url);
  else location.reload();
  return new Promise((resolve) => {
    addEventListener("pageshow", resolve, { once: true });
    setTimeout(resolve, LONGEST_NAVIGATION_MS);
  });
}

/** @param {string} reason */
function showError(reason) {
  write("error", reason);
  byId("error").scrollIntoView({ block: "nearest" });
}
