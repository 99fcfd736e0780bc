/**
 * Keeps the table's message off the cards: off all of them if there is room, and always off the
 * stock and the cards that it speaks of.
 */

/** @import { Box } from "../board/layout.js" */
/** @import { Pile } from "../game/piles.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { findRoom } from "../board/free-space.js";
import { PILES, STOCK, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { byId } from "../lib/dom.js";

const EDGE_PX = 8;
const CLEARANCE_PX = 6;

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(pile: Pile, index: number) => Box} boxOf Where a card is in the window. The index
 *   after a pile's last card is where a card put on that pile is aimed.
 */

/** @param {() => void} place Called whenever the message, or the room for it, changes. */
export function watchNotices(place) {
  byId("notices").append(byId("headline")); // so that it waits its turn too
  const changes = {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["hidden"],
  };
  // The busy banner hides every message, which then has no size to be placed by.
  for (const id of ["notices", "busy"]) new MutationObserver(place).observe(byId(id), changes);
  for (const id of ["board", "sheet"]) new ResizeObserver(place).observe(byId(id));
}

/**
 * @param {View | undefined} view None puts the message in its usual place.
 * @param {Position} position
 * @param {{move: string | null, cards: Card[]}} hint Its move, and the cards that it speaks of.
 */
export function placeNotice(view, position, hint) {
  const notices = byId("notices");
  const { style } = notices;
  notices.classList.remove("placed");
  style.cssText = "";
  // Without measuring, which would cost every move a layout.
  if (!view || !notices.querySelector(":scope > :not([hidden], :empty, noscript)")) return;

  const frame = view.element.getBoundingClientRect();
  /** @param {Pile} pile */
  const whole = (pile) => span(view.boxOf(pile, 0), view.boxOf(pile, position.piles[pile].length));
  const { card, target } = parseMove(byId("toast").dataset.move ?? hint.move ?? "");
  const from = position.find(card);
  const named = [
    whole(STOCK),
    ...(from ? [view.boxOf(from.pile, from.index)] : []),
    ...(target ? [view.boxOf(target, position.piles[target].length)] : []),
  ];
  const figures = [...document.querySelectorAll(".stats")].map((s) => s.getBoundingClientRect());
  const mentioned = hint.cards
    .flatMap((each) => position.find(each) ?? [])
    .map(({ pile, index }) => view.boxOf(pile, index));
  const choices = [
    [...PILES.map(whole), ...figures],
    [...named, whole(WASTE), ...mentioned],
    [...named, whole(WASTE)],
    named,
  ];

  notices.classList.add("placed");
  const { x, y, width, height } = findRoom(
    grow(frame, -EDGE_PX),
    choices.map((boxes) => boxes.map((box) => grow(box, CLEARANCE_PX))),
    (widest) => {
      style.maxWidth = `${widest}px`;
      return notices.getBoundingClientRect();
    },
  );
  style.maxWidth = `${Math.ceil(width)}px`;
  style.maxHeight = `${Math.ceil(height)}px`;
  style.translate = `${Math.round(x - frame.x)}px ${Math.round(y - frame.y)}px`;
}

/** @param {Box} box @param {number} by */
function grow({ x, y, width, height }, by) {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** @param {Box} first @param {Box} last No further up or left than the first. @returns {Box} */
function span({ x, y }, last) {
  return { x, y, width: last.x + last.width - x, height: last.y + last.height - y };
}
