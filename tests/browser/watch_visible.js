// Reports all text and pictures that could be seen, at each frame in which the page has changed.
// The test defines `report`, and calls `look` to be sure that the present state is reported.
(() => {
  const PICTURES = ".card, .slot, canvas, [data-felt]:not(html), img:not([src*=sheet], #qr)";
  const isVisible = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(".unseen");

  window.look = () => {
    const found = [document.title];
    for (const element of document.querySelectorAll("body *:not(td:empty)")) {
      if (!isVisible(element.closest("select, svg") ?? element)) continue;
      if (element.matches(PICTURES)) found.push("a picture of cards");
      if (element.matches(".felt") && getComputedStyle(element).backgroundImage !== "none") {
        found.push("a picture of felt");
      }
      const texts = [...element.childNodes].filter((node) => node instanceof Text);
      found.push(...texts.map((text) => text.data), element.placeholder);
      if (document.readyState === "complete") found.push(element.title); // a tooltip takes a while
      if (element.dataset.title) found.push(getComputedStyle(element, "::before").content);
    }
    return report([...new Set(found.filter(Boolean))]);
  };

  let frame = 0;
  const changes = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(look);
  }).observe(document, changes);
})();
