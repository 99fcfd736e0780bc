/**
 * Lists what does not fit in a window of this width.
 * @param {object} options
 * @param {number} options.width
 * @param {string} options.within Selects the part to check, unless a modal dialog is open.
 * @param {string} options.mayScroll Selects the boxes that are meant to scroll sideways.
 */
async ({ width, within, mayScroll }) => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const PICTURES = "svg, [aria-hidden=true]";
  const SLACK = 1; // px, for rounding
  const SMALLEST_CONTROL = 8;
  // A longer word cannot fit between a panel's margins, so it may break.
  const LONGEST_WORD = width - 80;
  // An email address may break anywhere, and so may Japanese.
  const WORDS = /\S+@\S+|(?:(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])[\p{L}\p{N}_]){2,}/gu;

  const faults = new Set();
  const style = getComputedStyle;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, [inert]");
  const shownIn = (root, selector) => [...root.querySelectorAll(selector)].filter(isShown);

  function report(fault, element) {
    const name = ({ localName, id, classList }) =>
      id ? `#${id}` : [localName, ...classList].join(".");
    const path = [element.parentElement, element].filter(Boolean).map(name).join(" > ");
    const text = element.innerText?.trim().replace(/\s+/g, " ").slice(0, 30);
    // One example of each is enough, where a table has the same fault in every row.
    if (![...faults].some((each) => each.startsWith(`${fault}: ${path} `)))
      faults.add(`${fault}: ${path} "${text ?? ""}"`);
  }

  /** The element and those around it, as far as one that is placed on the window itself. */
  function* outwards(element) {
    for (let each = element; each && each !== document.body; each = each.parentElement) {
      yield each;
      if (style(each).position === "fixed") return;
    }
  }

  function checkScrolling(root) {
    if (document.documentElement.scrollWidth > width) {
      const past = shownIn(root, "*").find((each) => each.getBoundingClientRect().right > width);
      report("the page scrolls sideways", past ?? root);
    }
    for (const box of [root, ...root.querySelectorAll("*")]) {
      const isWider = box.scrollWidth > box.clientWidth + SLACK;
      if (isWider && /auto|scroll/.test(style(box).overflowX) && !box.matches(mayScroll))
        if (isShown(box)) report("scrolls sideways", box);
    }
  }

  function checkText(root) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (texts.nextNode()) {
      const { currentNode: text } = texts;
      const parent = text.parentElement;
      if (!text.data.trim() || !isShown(parent) || parent.closest(PICTURES)) continue;
      range.selectNode(text);
      if (sticksOut(range.getBoundingClientRect(), parent)) report("text sticks out", parent);
      if (range.getClientRects().length < 2 || parent.closest("code")) continue;
      for (const { 0: word, index } of text.data.matchAll(WORDS)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const parts = [...range.getClientRects()].filter((part) => part.width);
        const length = parts.reduce((sum, part) => sum + part.width, 0);
        const isBroken = parts.some((part) => part.top !== parts[0].top);
        if (isBroken && length <= LONGEST_WORD && !word.includes("@"))
          report("a word is broken", parent);
      }
    }
  }

  /** Whether it passes the side of the window, or of any box around it. */
  function sticksOut({ left, right }, parent) {
    for (const box of outwards(parent)) {
      const { display, textOverflow, position } = style(box);
      if (box.matches(mayScroll)) return false;
      if (display === "inline" || display === "contents") continue;
      const edges = box.getBoundingClientRect();
      if (textOverflow === "ellipsis") right = Math.min(right, edges.right);
      if (edges.width && (left < edges.left - SLACK || right > edges.right + SLACK)) return true;
      if (position === "absolute") break;
    }
    return left < -SLACK || right > width + SLACK;
  }

  function checkControl(control) {
    if (!whyUnreachable(control)) return; // most need no scrolling, which is slow
    scrollTo(control);
    const fault = whyUnreachable(control);
    if (fault) report(fault, control);
  }

  /** Only as a person could: a script can also scroll a box whose overflow is hidden. */
  function scrollTo(control) {
    const before = [...outwards(control)].map((box) => [box, box.scrollLeft, box.scrollTop]);
    control.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    for (const [box, left, top] of before) {
      if (style(box).overflowX === "hidden") box.scrollLeft = left;
      if (style(box).overflowY === "hidden") box.scrollTop = top;
    }
  }

  function whyUnreachable(control) {
    const lines = [...control.getClientRects()];
    const first = lines.find((line) => Math.min(line.width, line.height) >= SMALLEST_CONTROL);
    if (!first) return "a control has no size";
    let { left, right, top, bottom } = first;
    for (const box of outwards(control.parentElement)) {
      const edges = box.getBoundingClientRect();
      const { overflowX, textOverflow } = style(box);
      if (textOverflow === "ellipsis" && left + SMALLEST_CONTROL < edges.right)
        right = Math.min(right, edges.right);
      if (overflowX !== "visible" && (left < edges.left - SLACK || right > edges.right + SLACK))
        return "a control is clipped";
    }
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    if (left < -SLACK || right > width + SLACK || y < 0 || y > innerHeight)
      return "a control is off the screen";
    const hit = document.elementFromPoint(x, y);
    const isIt = control.contains(hit) || hit?.closest("label")?.control === control;
    return isIt || style(control).pointerEvents === "none" ? "" : "a control is covered";
  }

  function check(root) {
    checkScrolling(root);
    checkText(root);
    shownIn(root, CONTROLS).forEach(checkControl);
    // One at a time, since an open menu rightly covers the page. Rows repeat theirs.
    const closed = shownIn(root, "details:not([open])");
    for (const details of new Map(closed.map((each) => [each.innerText, each])).values()) {
      details.open = true;
      check(details);
      details.open = false;
    }
  }

  // Scripts lay the cards and a wall out again in the frame after a resize.
  if (document.querySelector(".board, .wall"))
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  check(document.querySelector(":modal") ?? document.querySelector(within));
  return [...faults];
};
