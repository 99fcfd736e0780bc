/** Out-of-moves detection. games/engine/stuck.py explains the search, and why it stays small. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
/** @import { KnownBoard } from "./board.js" */
import { isRed, KING, RANKS, rankOf } from "../game/cards.js";
import { COLUMNS } from "../game/piles.js";
import { boardOf } from "./board.js";

/** @typedef {{heights: Record<string, number>, faceUp: Card[], onTable: Card[]}} Arrangement */

/** Twins, of one rank and colour, share a kind. @param {Card} card */
const kindOf = (card) => 2 * rankOf(card) + Number(isRed(card));
/** The kind that a card may lie on. @param {Card} card */
const parentKindOf = (card) => 2 * (rankOf(card) + 1) + Number(!isRed(card));

/**
 * Whether no play can turn a card, show or play a stock card, or add to the foundations.
 * @param {Position} position @param {Set<Card>} seen
 */
export function isStuck(position, seen) {
  const board = boardOf(position);
  const { tableau, stock, foundations } = board;
  if (!stock.every((card) => seen.has(card)) || position.home === 52) return false;
  const covering = tableau.flatMap(({ down, up }) => (down ? [up[0]] : []));
  const goals = [...covering, ...wasteTops(board, position)]; // moving any of these is progress
  const start = {
    heights: foundations,
    faceUp: tableau.flatMap(({ up }) => up),
    onTable: tableau.flatMap(({ down, up }) => (down ? [] : up.slice(0, 1))),
  };
  const [visited, stack] = [new Set([keyOf(start)]), [start]];
  const allowsTakeBacks = position.rules.scoring !== "vegas";
  for (let now = stack.pop(); now; now = stack.pop()) {
    for (const [card, after] of movesIn(now, covering, goals, allowsTakeBacks)) {
      const home = Object.values(after.heights).reduce((sum, height) => sum + height);
      if (goals.includes(card) || home > position.home) return false;
      if (!visited.has(keyOf(after))) stack.push(after);
      visited.add(keyOf(after));
    }
  }
  return true;
}

/** The face-up cards follow from the heights. @param {Arrangement} arrangement */
const keyOf = ({ heights, onTable }) => `${Object.values(heights)} ${[...onTable].sort()}`;

/** The cards that drawing alone can bring to the top of the waste.
 * @param {KnownBoard} board @param {Position} position */
function wasteTops({ stock, waste }, { recyclesLeft, rules }) {
  const passes = recyclesLeft > 0 ? [stock, [...waste, ...stock]] : [stock];
  const tops = passes.flatMap((cards) =>
    cards.filter((_, index) => (index + 1) % rules.draw === 0 || index === cards.length - 1),
  );
  return [...waste.slice(-1), ...tops];
}

/**
 * Yields each movable card and the resulting arrangement, skipping twin-to-twin moves.
 * @param {Arrangement} now @param {Card[]} covering @param {Card[]} goals
 * @param {boolean} allowsTakeBacks
 * @returns {Generator<[Card, Arrangement]>}
 */
function* movesIn(now, covering, goals, allowsTakeBacks) {
  const { heights, faceUp, onTable } = now;
  const lying = faceUp.filter((card) => !onTable.includes(card) && !covering.includes(card));
  /** @param {number} kind */
  const isUncovered = (kind) =>
    faceUp.filter((card) => kindOf(card) === kind).length >
    lying.filter((card) => parentKindOf(card) === kind).length;
  const hasSpace = onTable.length + covering.length < COLUMNS.length;
  /** @param {Card} card */
  const hasPlace = (card) => (rankOf(card) === KING ? hasSpace : isUncovered(parentKindOf(card)));

  for (const card of [...goals, ...onTable]) {
    if (hasPlace(card) && !(onTable.includes(card) && rankOf(card) === KING))
      yield [card, { ...now, onTable: without(onTable, card) }];
  }

  for (const [suit, height] of Object.entries(heights)) {
    const [top, next] = [RANKS[height - 1] + suit, RANKS[height] + suit];
    if (faceUp.includes(next) ? isUncovered(kindOf(next)) : goals.includes(next)) {
      const rest = { faceUp: without(faceUp, next), onTable: without(onTable, next) };
      yield [next, { heights: { ...heights, [suit]: height + 1 }, ...rest }];
    }
    if (height > 0 && allowsTakeBacks && hasPlace(top)) {
      const standing = height === KING ? [...onTable, top] : onTable;
      const rest = { faceUp: [...faceUp, top], onTable: standing };
      yield [top, { heights: { ...heights, [suit]: height - 1 }, ...rest }];
    }
  }
}

/** @param {Card[]} cards @param {Card} card */
const without = (cards, card) => cards.filter((each) => each !== card);
