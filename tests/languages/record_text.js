// Reports every text and attribute that is ever in the page, hidden and short-lived ones included.
// The test defines `report` and `SKIPPED`, a selector.
addEventListener("DOMContentLoaded", () => {
  const seen = new Set();

  /** Reports what is new in an element and its descendants. */
  function scan(root) {
    const found = [];
    for (const element of [root, ...root.querySelectorAll("*")]) {
      if (element.closest(SKIPPED)) continue;
      for (const node of element.childNodes) {
        if (node instanceof Text) found.push(["text", node.data]);
      }
      for (const { name, value } of element.attributes) {
        const isPreview = name === "content" && element.matches("[property^='og:']");
        found.push([isPreview ? element.getAttribute("property") : name, value]);
      }
    }
    const fresh = found.filter((pair) => !seen.has(String(pair)) && seen.add(String(pair)));
    if (fresh.length > 0) report(fresh);
  }

  const changes = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver((mutations) => {
    const roots = mutations.map(({ target }) =>
      target instanceof Text ? target.parentElement : target,
    );
    for (const root of new Set(roots)) if (root) scan(root);
  }).observe(document.documentElement, changes);
  scan(document.documentElement);
});
