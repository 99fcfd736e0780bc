/** Waits for an organiser's approval, which comes as a notification. The page then sends a member on. */

let known = Number(document.querySelector("[data-unread]")?.getAttribute("data-unread"));

addEventListener("unread", (event) => {
  const { detail: unread } = /** @type {CustomEvent<number>} */ (event);
  if (unread > known) location.reload();
  known = unread;
});

export {};
