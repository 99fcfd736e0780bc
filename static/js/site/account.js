/** What a script adds to the account links and the plain forms. They all work without it. */

export function bindAccountControls() {
  addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    // The second click of a double click may land on the next page, and press another button.
    if (event.detail > 1 && event.target.closest("form[method=post] button")) {
      event.preventDefault();
    }
    // The page's address may have changed since the server wrote the link.
    const link = event.target.closest("[data-leads-back]");
    if (link instanceof HTMLAnchorElement && !location.pathname.startsWith("/accounts/")) {
      const next = location.pathname + location.search + location.hash;
      link.search = new URLSearchParams({ next }).toString();
    }
  });
}
