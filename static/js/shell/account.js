/** Enhances the account links and plain forms, which also work without scripts. */

// An event's time counts from the start of the page's navigation, which the first tap began.
const SECOND_TAP_MS = 500;

export function bindAccountControls() {
  addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    // The second click of a double click may land on the next page, and press another button.
    // Taps are not counted across pages, so a second tap is recognised by its time.
    const isTap = event instanceof PointerEvent && event.pointerType === "touch";
    const isSecond = event.detail > 1 || (isTap && event.timeStamp < SECOND_TAP_MS);
    if (isSecond && event.target.closest(":is(form[method=post], form[data-api]) button"))
      event.preventDefault();
    // The page's address may have changed since the server wrote the link.
    const link = event.target.closest("[data-leads-back]");
    if (link instanceof HTMLAnchorElement && !location.pathname.startsWith("/accounts/")) {
      const next = location.pathname + location.search + location.hash;
      link.search = new URLSearchParams({ next }).toString();
    }
  });
}
