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

export class Pointer {
  /** @type {Gesture | null} */
  #gesture = null;
  /** @type {PointerEvent | undefined} The last tap that played a card or pressed a button. */
  #lastTap;
  #board;
  #actions;

  /** @param {Board} board @param {Actions} actions */
  constructor(board, actions) {
    this.#board = board;
    this.#actions = actions;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => this.#endDrag());
    // Otherwise Chromium treats a flick as a scroll fling, and swallows the next tap to stop it.
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // The browser counts a mouse's clicks, but reports the count only after pointerdown.
    element.addEventListener("mousedown", ({ detail }) => {
      if (this.#gesture && detail < 2) this.#gesture.isRepeat = false;
    });
    addEventListener("pointerup", (event) => {
      if (!event.composedPath().includes(element)) this.#lastTap = event;
    });
    board.onChange = () => this.#checkGesture();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const start = this.#pointOf(event);
    const hit = this.#board.at(start);
    if (!hit || (event.button !== 0 && event.button !== 2)) return;
    if (hit.pile === STOCK) {
      if (event.button === 0) this.#actions.draw();
      this.#lastTap = undefined;
      return;
    }
    const card = this.#board.placement[hit.pile][hit.index]?.face;
    if (!card || this.#gesture) return;
    const run = this.#board.run(hit.pile, hit.index);
    if (!this.#actions.canLift(card)) return shake(run);
    const { pointerId, timeStamp: startedAt } = event;
    const secondary = event.button === 2;
    const how = { secondary, isRepeat: isDoubleTap(this.#lastTap, event) };
    this.#gesture = { ...hit, ...how, pointerId, card, run, start, startedAt, farthest: 0 };
    elementOf(event).setPointerCapture(pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const gesture = this.#gesture;
    if (!gesture) return this.#hover(event);
    if (gesture.pointerId !== event.pointerId) return;
    const offset = this.#offset(gesture, event);
    if (gesture.farthest <= DRAG_AFTER_PX) this.#board.raise(gesture.run);
    gesture.farthest = Math.max(gesture.farthest, Math.hypot(offset.x, offset.y));
    if (gesture.farthest <= DRAG_AFTER_PX) return;
    for (const sprite of gesture.run) sprite.hold(offset);
    const target = this.#targetUnder(gesture, offset);
    this.#board.mark("target", target ? [this.#board.topOf(target)] : []);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const gesture = this.#gesture;
    if (gesture?.pointerId !== event.pointerId) return;
    const target = this.#targetUnder(gesture, this.#offset(gesture, event));
    this.#endDrag();
    if (gesture.farthest > SLIP_PX) {
      if (target) this.#actions.put(gesture.card, target);
      return;
    }
    if (gesture.isRepeat) return; // it would play the card beneath
    const toColumn = gesture.secondary || event.timeStamp - gesture.startedAt > LONG_PRESS_MS;
    if (this.#actions.playBest(gesture.card, toColumn)) this.#lastTap = event;
    else shake(gesture.run);
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    const hit = this.#board.at(this.#pointOf(event));
    const card = hit && this.#board.placement[hit.pile][hit.index]?.face;
    const live = hit?.pile === STOCK || (card && this.#actions.canLift(card));
    // Not on the whole board, where each change would restyle every card.
    elementOf(event).style.cursor = live ? "pointer" : "default";
  }

  /** A drag ends if the dragged cards are no longer where they were picked up. */
  #checkGesture() {
    if (!this.#gesture) return;
    const { pile, index, run } = this.#gesture;
    const now = this.#board.run(pile, index);
    if (now.length !== run.length || now.some((sprite, i) => sprite !== run[i])) this.#endDrag();
  }

  #endDrag() {
    for (const sprite of this.#gesture?.run ?? []) sprite.hold(null);
    this.#gesture = null;
    this.#board.mark("target", []);
  }

  /** The legal pile that the card overlaps most. @param {Gesture} gesture @param {Point} offset */
  #targetUnder({ card, run: [{ place }] }, offset) {
    if (!place) return null;
    const { layout } = this.#board;
    const held = layout.cardAt({ x: place.x + offset.x, y: place.y + offset.y });
    /** A drop on any foundation counts for the card's own. @param {Pile} pile */
    const overlapWith = (pile) => {
      const zones = FOUNDATIONS.includes(pile) ? FOUNDATIONS : [pile];
      return Math.max(...zones.map((zone) => overlap(held, layout.dropZone(zone))));
    };
    const [best] = this.#actions.targets(card).sort((a, b) => overlapWith(b) - overlapWith(a));
    // A card put back almost where it was stays there, though it grazes a neighbour.
    const putBack = overlap(held, layout.cardAt(place)) > 0.6 * held.width * held.height;
    return best && overlapWith(best) > 0 && !putBack ? best : null;
  }

  /** @param {Gesture} gesture @param {PointerEvent} event */
  #offset({ start }, event) {
    const { x, y } = this.#pointOf(event);
    return { x: x - start.x, y: y - start.y };
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#board.element.getBoundingClientRect();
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
