/** Turns presses and drags on a board into calls on `Actions`. */

/** @import { Pile } from "../game/piles.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Point } from "./layout.js" */
/** @import { Sprite } from "./sprite.js" */
import { FOUNDATIONS, STOCK } from "../game/piles.js";
import { isDoubleTap } from "../lib/double-tap.js";
import { overlap } from "./layout.js";

const DRAG_AFTER_PX = 4;
// A hurried tap slips a little, and must not count as a drag that went nowhere.
const SLIP_PX = 12;
const LONG_PRESS_MS = 550;

/**
 * @typedef {object} Actions
 * @property {() => void} draw
 * @property {(card: Card) => boolean} canLift
 * @property {(card: Card) => Pile[]} targets
 * @property {(card: Card, pile: Pile) => void} put
 * @property {(card: Card, toColumn: boolean) => boolean} playBest Returns whether it moved.
 *
 * @typedef {object} Gesture
 * @property {number} pointerId
 * @property {Card} card
 * @property {Pile} pile
 * @property {number} index
 * @property {Sprite[]} run
 * @property {Point} start
 * @property {number} startedAt
 * @property {number} farthest
 * @property {boolean} secondary
 * @property {boolean} isRepeat Whether it is the second half of a double tap.
 */

/** @param {Board} board @param {Actions} actions */
export function bindPointer(board, actions) {
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {PointerEvent | undefined} The last tap that played a card or pressed a button. */
  let lastTap;
  const { element } = board;
  element.addEventListener("pointerdown", press);
  element.addEventListener("pointermove", drag);
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", endDrag);
  // Otherwise Chromium treats a flick as a scroll fling, and swallows the next tap to stop it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // The browser counts a mouse's clicks, but reports the count only after pointerdown.
  element.addEventListener("mousedown", ({ detail }) => {
    if (gesture && detail < 2) gesture.isRepeat = false;
  });
  addEventListener("pointerup", (event) => {
    if (!event.composedPath().includes(element)) lastTap = event;
  });
  board.onChange = checkGesture;

  /** @param {PointerEvent} event */
  function press(event) {
    const start = pointOf(event);
    const hit = board.at(start);
    if (!hit || (event.button !== 0 && event.button !== 2)) return;
    if (hit.pile === STOCK) {
      if (event.button === 0) actions.draw();
      lastTap = undefined;
      return;
    }
    const card = board.placement[hit.pile][hit.index]?.face;
    if (!card || gesture) return;
    const run = board.run(hit.pile, hit.index);
    if (!actions.canLift(card)) return shake(run);
    const { pointerId, timeStamp: startedAt } = event;
    const secondary = event.button === 2;
    const how = { secondary, isRepeat: isDoubleTap(lastTap, event) };
    gesture = { ...hit, ...how, pointerId, card, run, start, startedAt, farthest: 0 };
    elementOf(event).setPointerCapture(pointerId);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!gesture) return hover(event);
    if (gesture.pointerId !== event.pointerId) return;
    const offset = offsetOf(gesture, event);
    if (gesture.farthest <= DRAG_AFTER_PX) board.raise(gesture.run);
    gesture.farthest = Math.max(gesture.farthest, Math.hypot(offset.x, offset.y));
    if (gesture.farthest <= DRAG_AFTER_PX) return;
    for (const sprite of gesture.run) sprite.hold(offset);
    const target = targetUnder(gesture, offset);
    board.mark("target", target ? [board.topOf(target)] : []);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    const ended = gesture;
    if (ended?.pointerId !== event.pointerId) return;
    const target = targetUnder(ended, offsetOf(ended, event));
    endDrag();
    if (ended.farthest > SLIP_PX) {
      if (target) actions.put(ended.card, target);
      return;
    }
    if (ended.isRepeat) return; // it would play the card beneath
    const toColumn = ended.secondary || event.timeStamp - ended.startedAt > LONG_PRESS_MS;
    if (actions.playBest(ended.card, toColumn)) lastTap = event;
    else shake(ended.run);
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    const hit = board.at(pointOf(event));
    const card = hit && board.placement[hit.pile][hit.index]?.face;
    const live = hit?.pile === STOCK || (card && actions.canLift(card));
    // Not on the whole board, where each change would restyle every card.
    elementOf(event).style.cursor = live ? "pointer" : "default";
  }

  /** A drag ends if the dragged cards are no longer where they were picked up. */
  function checkGesture() {
    if (!gesture) return;
    const { pile, index, run } = gesture;
    const now = board.run(pile, index);
    if (now.length !== run.length || now.some((sprite, i) => sprite !== run[i])) endDrag();
  }

  function endDrag() {
    for (const sprite of gesture?.run ?? []) sprite.hold(null);
    gesture = null;
    board.mark("target", []);
  }

  /** The legal pile that the card overlaps most. @param {Gesture} gesture @param {Point} offset */
  function targetUnder({ card, run: [{ place }] }, offset) {
    if (!place) return null;
    const { layout } = board;
    const held = layout.cardAt({ x: place.x + offset.x, y: place.y + offset.y });
    /** A drop on any foundation counts for the card's own. @param {Pile} pile */
    const overlapWith = (pile) => {
      const zones = FOUNDATIONS.includes(pile) ? FOUNDATIONS : [pile];
      return Math.max(...zones.map((zone) => overlap(held, layout.dropZone(zone))));
    };
    const [best] = actions.targets(card).sort((a, b) => overlapWith(b) - overlapWith(a));
    // A card put back almost where it was stays there, though it grazes a neighbour.
    const putBack = overlap(held, layout.cardAt(place)) > 0.6 * held.width * held.height;
    return best && overlapWith(best) > 0 && !putBack ? best : null;
  }

  /** @param {Gesture} gesture @param {PointerEvent} event */
  function offsetOf({ start }, event) {
    const { x, y } = pointOf(event);
    return { x: x - start.x, y: y - start.y };
  }

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = board.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}

/** The card, slot or felt under the pointer. @param {PointerEvent} event */
function elementOf({ target }) {
  return /** @type {HTMLElement} */ (target);
}

/** @param {Sprite[]} run */
function shake(run) {
  for (const sprite of run) sprite.shake();
}
