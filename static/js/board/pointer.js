/** Turns presses and drags on a board into calls on `Actions`. */

/** @import { Pile } from "../game/piles.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Box, Point } from "./layout.js" */
/** @import { Sprite } from "./sprite.js" */
import { COLUMNS, FOUNDATIONS, STOCK } from "../game/piles.js";
import { isDoubleTap } from "../lib/double-tap.js";
import { preferences } from "../settings/preferences.js";
import { overlap } from "./layout.js";
import { Selection } from "./selection.js";

const DRAG_AFTER_PX = 4;
// A tap may slip this far, and a quick one anywhere on its own card. Beyond that it is a drag.
const SLIP_PX = 16;
const LONG_PRESS_MS = 550;

/**
 * @typedef {object} Actions
 * @property {() => void} draw
 * @property {(card: Card) => boolean} canLift
 * @property {(card: Card) => Pile[]} targets
 * @property {(card: Card, pile: Pile) => void} put
 * @property {(card: Card, toColumn: boolean) => boolean} playBest Returns whether it moved.
 * @property {(card: Card) => void} [choose] Called when a card is tapped, to be placed by another tap.
 * @property {(card: Card) => boolean} [isAmbiguous] Whether only the player can choose its place.
 * @property {(card: Card, pile: Pile) => void} [misdrop] Called after a drop on a pile that refuses it.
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
 * @property {boolean} hasLeft Whether the pointer has left the card's place, by more than a slip.
 * @property {boolean} secondary
 * @property {boolean} isRepeat Whether it is the second half of a double tap.
 */

/** @param {Board} board @param {Actions} actions */
export function bindPointer(board, actions, selection = new Selection(actions)) {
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
  addEventListener("keydown", ({ key }) => key === "Escape" && select(undefined, null));
  board.onChange = () => {
    checkGesture();
    selection.check((pile) => board.placement[pile].map(({ face }) => face));
    if (!preferences.tapToPlace && !selection.isAmbiguous) selection.clear();
    showSelection();
  };
  return { dragTopOf };

  /**
   * Takes over a drag that began outside the board, with a pile's top card under the pointer.
   * @param {Pile} pile @param {PointerEvent} event
   */
  function dragTopOf(pile, event) {
    const index = board.placement[pile].length - 1;
    const [card, run] = [board.placement[pile][index]?.face, board.run(pile, index)];
    const place = run[0]?.place;
    if (gesture || !card || !place) return;
    const { cardWidth, cardHeight } = board.layout;
    const start = { x: place.x + cardWidth / 2, y: place.y + cardHeight / 2 };
    begin(event, { pile, index, card, run, start });
    element.setPointerCapture(event.pointerId);
    drag(event);
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const start = pointOf(event);
    const hit = board.at(start);
    if (event.button !== 0 && event.button !== 2) return;
    if (hit?.pile === STOCK) {
      select(undefined, null);
      if (event.button === 0) actions.draw();
      lastTap = undefined;
      return;
    }
    if (gesture) return;
    const card = hit && board.placement[hit.pile][hit.index]?.face;
    const run = card ? board.run(hit.pile, hit.index) : [];
    if (!card || !actions.canLift(card)) {
      if (!selection.chosen) return shake(run);
      if (select(hit?.pile ?? laneAt(start), null)) lastTap = event;
      return;
    }
    begin(event, { ...hit, card, run, start });
    elementOf(event).setPointerCapture(event.pointerId);
  }

  /**
   * @param {PointerEvent} event
   * @param {Pick<Gesture, "pile" | "index" | "card" | "run" | "start">} lifted
   */
  function begin(event, lifted) {
    const { pointerId, timeStamp: startedAt } = event;
    const how = { secondary: event.button === 2, isRepeat: isDoubleTap(lastTap, event) };
    gesture = { ...lifted, ...how, pointerId, startedAt, farthest: 0, hasLeft: false };
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!gesture) return hover(event);
    if (gesture.pointerId !== event.pointerId) return;
    const offset = offsetOf(gesture, event);
    if (gesture.farthest <= DRAG_AFTER_PX) board.raise(gesture.run);
    gesture.farthest = Math.max(gesture.farthest, Math.hypot(offset.x, offset.y));
    if (gesture.farthest <= DRAG_AFTER_PX) return;
    const { place } = gesture.run[0];
    const isOnCard = place && isInside(pointOf(event), board.layout.cardAt(place));
    gesture.hasLeft ||= !isOnCard && Math.hypot(offset.x, offset.y) > SLIP_PX;
    if (gesture.hasLeft) select(undefined, null);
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
    const isLong = event.timeStamp - ended.startedAt > LONG_PRESS_MS;
    if (target || ended.hasLeft || (isLong && ended.farthest > SLIP_PX)) {
      select(undefined, null);
      const pile = board.at(pointOf(event))?.pile;
      if (target) actions.put(ended.card, target);
      else if (pile && pile !== ended.pile) actions.misdrop?.(ended.card, pile);
      return;
    }
    if (ended.isRepeat) return; // it would play the card beneath
    const selects = preferences.tapToPlace || selection.isAnsweredBy(ended.pile, ended.card);
    if (selects && !ended.secondary) {
      lastTap = select(ended.pile, ended.card, ended.run) ? event : undefined;
      return;
    }
    if (actions.playBest(ended.card, ended.secondary || isLong)) lastTap = event;
    else shake(ended.run);
  }

  /**
   * Passes a tap on to the selection.
   * @param {Pile | undefined} pile @param {Card | null} card @param {Sprite[]} run
   * @returns {boolean} Whether it placed a card.
   */
  function select(pile, card, run = []) {
    if (!card && !selection.chosen) return false;
    const outcome = selection.tap(pile, card);
    if (outcome === "stuck") shake(run);
    showSelection();
    return outcome === "placed";
  }

  function showSelection() {
    const { chosen, places } = selection;
    const faces = chosen ? board.placement[chosen.pile].map(({ face }) => face) : [];
    const run = chosen ? board.run(chosen.pile, faces.indexOf(chosen.card)) : [];
    board.mark(
      "chosen",
      run.map((sprite) => sprite.element),
    );
    board.mark(
      "open-place",
      places.map((pile) => board.topOf(pile)),
    );
  }

  /** The column that would take a card dropped at this point. @param {Point} point */
  function laneAt(point) {
    return selection.places.find(
      (pile) => COLUMNS.includes(pile) && isInside(point, board.layout.dropZone(pile)),
    );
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
  function targetUnder({ card, farthest, run: [{ place }] }, offset) {
    if (!place || farthest <= SLIP_PX) return null;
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

/** @param {Point} point @param {Box} box */
function isInside(point, box) {
  return overlap({ ...point, width: 1, height: 1 }, box) > 0;
}

/** @param {Sprite[]} run */
function shake(run) {
  for (const sprite of run) sprite.shake();
}
