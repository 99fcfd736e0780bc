import { byId, write } from "../lib/dom.js";
import { reasonOf } from "../net/api.js";

const LONGEST_NAVIGATION_MS = 10_000;

/**
 * Runs a request and, if it fails, says why: in the page's #error unless told where.
 * @param {() => Promise<unknown>} request
 * @param {(reason: string) => void} explain
 */
export async function attempt(request, explain = showError) {
  write("error", "");
  try {
    await request();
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
  await attempt(request);
  button.ariaBusy = "false";
}

/**
 * Goes to another page. This one still takes clicks while that loads, so the promise keeps a
 * button busy until the player comes back, or must have stopped the load.
 * @param {string} [url] None reloads this one.
 */
export function leaveFor(url) {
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
