/** Many players double-click from habit, and the second click must not do something else. */

const WITHIN_MS = 350;
const WITHIN_PX = 30;

/** @param {MouseEvent | undefined} first @param {MouseEvent} second */
export function isDoubleTap(first, second) {
  if (!first || second.timeStamp - first.timeStamp >= WITHIN_MS) return false;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < WITHIN_PX;
}

/** Drops a second click that lands on a control which the first click made appear. */
export function ignoreStrayClicks() {
  /** @type {{click: MouseEvent, control: Element | null} | undefined} */
  let first;
  /** @param {MouseEvent} click */
  function check(click) {
    if (!click.isTrusted || click.detail === 0) return; // a script's, or the keyboard's
    const control = /** @type {Element} */ (click.target).closest("a, button, label, dialog");
    if (click.detail > 1 && control !== first?.control && isDoubleTap(first?.click, click)) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      first = { click, control };
    }
  }
  addEventListener("click", check, { capture: true });
}
