/** When to do what can wait, such as installing the service worker. */

const BUSY_DELAY_MS = 30_000;

/** Longer if requests were queuing as the server wrote this page. @param {number} usualMs */
export const delayOfExtras = (usualMs) =>
  "serverBusy" in document.body.dataset ? BUSY_DELAY_MS * (1 + Math.random()) : usualMs;
