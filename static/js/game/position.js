/**
 * The client's model of a game, so that a card can move before the server answers.
 * It knows where cards may go; the server does the scoring and is authoritative.
 *
 * Each of the 52 cards has an id from the deal on. Its face is learnt when the server shows it.
 *
 * At a shared table, a foundation only holds this player's cards that have gone home, in any order.
 */

/** @import { Card, Game, Rules } from "./types.js" */
/** @import { Pile } from "./piles.js" */
import { isRed, KING, rankOf } from "./cards.js";
import { COLUMNS, FOUNDATIONS, PILES, STOCK, WASTE } from "./piles.js";

/**
 * @typedef {{id: number, face: Card | null, up: boolean}} PlacedCard
 * @typedef {Record<Pile, PlacedCard[]>} Placement In each pile the last card is on top.
 * @typedef {{card: Card, name: string}} SharedTop A shared pile's top card, and who played it.
 */

export class Position {
  /** @type {SharedTop[] | null} Without them, it is for the server to say what can go home. */
  sharedTops = null;

  /**
   * @param {Rules} rules
   * @param {(Card | null)[]} faces By id. Shared with earlier and later positions.
   * @param {Record<Pile, number[]>} piles Ids, the last on top.
   * @param {Record<Pile, number>} down How many cards of each column are face down.
   * @param {number} recycles
   * @param {Position | null} earlier The position that an undo restores, if this page saw it.
   */
  constructor(rules, faces, piles, down, recycles, earlier = null) {
    this.rules = rules;
    this.faces = faces;
    this.piles = piles;
    this.down = down;
    this.recycles = recycles;
    this.earlier = earlier;
  }

  get recyclesLeft() {
    return (this.rules.max_recycles ?? Number.POSITIVE_INFINITY) - this.recycles;
  }

  get canDraw() {
    return this.piles[STOCK].length > 0 || (this.piles[WASTE].length > 0 && this.recyclesLeft > 0);
  }

  /** How many cards are on the foundations. */
  get home() {
    return FOUNDATIONS.reduce((count, pile) => count + this.piles[pile].length, 0);
  }

  /** @returns {Placement} */
  get placement() {
    return Object.fromEntries(PILES.map((pile) => [pile, this.cardsIn(pile)]));
  }

  /** The same position, with these shared piles before it. @param {SharedTop[]} tops */
  facing(tops) {
    return Object.assign(this.#next({}, {}), { sharedTops: tops });
  }

  /** Whether it stands for the shared piles of a suit. @param {Pile} pile */
  isShared(pile) {
    return Boolean(this.rules.shared) && FOUNDATIONS.includes(pile);
  }

  /** Whether a foundation takes this card, wherever it lies. @param {Card} card */
  fitsHome(card) {
    const below = rankOf(card) - 1;
    if (!this.rules.shared) return this.piles[card[1]].length === below;
    if (!this.sharedTops || below === 0) return true;
    return this.sharedTops.some((top) => top.card[1] === card[1] && rankOf(top.card) === below);
  }

  /** @param {Pile} pile @returns {PlacedCard[]} */
  cardsIn(pile) {
    return this.piles[pile].map((id, index) => {
      const up = pile !== STOCK && index >= (this.down[pile] ?? 0);
      return { id, up, face: up ? this.faces[id] : null };
    });
  }

  /**
   * Where a card lies, if it can be picked up.
   * @param {Card} card
   * @returns {{pile: Pile, index: number} | null}
   */
  find(card) {
    const id = this.faces.indexOf(card);
    const pile = PILES.find((name) => this.piles[name].includes(id));
    if (!pile || pile === STOCK || this.isShared(pile)) return null;
    if (FOUNDATIONS.includes(pile) && this.rules.scoring === "vegas") return null;
    const index = this.piles[pile].indexOf(id);
    const first = COLUMNS.includes(pile) ? this.down[pile] : this.piles[pile].length - 1;
    return index >= first ? { pile, index } : null;
  }

  /**
   * The piles that take a card: its foundation first, then the columns to its right, wrapping.
   * @param {Card} card
   * @returns {Pile[]}
   */
  targets(card) {
    const from = this.find(card);
    if (!from) return [];
    const uncovered = from.index === this.piles[from.pile].length - 1;
    const goesHome = uncovered && this.fitsHome(card);
    const next = COLUMNS.indexOf(from.pile) + 1;
    const columns = [...COLUMNS.slice(next), ...COLUMNS.slice(0, next)];
    return [...(goesHome ? [card[1]] : []), ...columns.filter((pile) => this.#accepts(pile, card))];
  }

  /**
   * The position after a draw, a card move or an undo; null if it is illegal or unpredictable.
   * @param {string} move
   * @returns {Position | null}
   */
  after(move) {
    if (move === "U") return this.earlier;
    if (move === "D") return this.canDraw ? this.#afterDraw() : null;
    const { card, target } = parseMove(move);
    const from = this.find(card);
    if (!from || !this.targets(card).includes(target)) return null;
    const source = this.piles[from.pile];
    const piles = {
      [from.pile]: source.slice(0, from.index),
      [target]: [...this.piles[target], ...source.slice(from.index)],
    };
    const turns = from.index > 0 && this.down[from.pile] === from.index;
    return this.#next(piles, turns ? { [from.pile]: from.index - 1 } : {});
  }

  /** @param {Pile} column @param {Card} card */
  #accepts(column, card) {
    const top = this.piles[column].at(-1);
    if (top === undefined) return rankOf(card) === KING;
    const other = this.faces[top];
    return other !== null && rankOf(other) === rankOf(card) + 1 && isRed(other) !== isRed(card);
  }

  #afterDraw() {
    const { [STOCK]: stock, [WASTE]: waste } = this.piles;
    if (stock.length === 0)
      return this.#next({ [STOCK]: [...waste].reverse(), [WASTE]: [] }, {}, 1);
    const drawn = stock.slice(-this.rules.draw).reverse();
    return this.#next(
      { [STOCK]: stock.slice(0, -drawn.length), [WASTE]: [...waste, ...drawn] },
      {},
    );
  }

  /** @param {Record<Pile, number[]>} piles @param {Record<Pile, number>} down */
  #next(piles, down, recycles = 0) {
    return new Position(
      this.rules,
      this.faces,
      { ...this.piles, ...piles },
      { ...this.down, ...down },
      this.recycles + recycles,
      this,
    );
  }
}

/** @param {Pick<Game, "rules"> & {kind?: string}} game @returns {Rules} */
export const rulesOf = ({ rules, kind }) =>
  kind === "shared" ? { ...rules, shared: true } : rules;

/** The notation for moving a card to a pile. @param {Card} card @param {Pile} pile */
export const moveTo = (card, pile) => `${card}>${FOUNDATIONS.includes(pile) ? "F" : pile}`;

/** A card move's card and pile. @param {string} move @returns {{card: Card, target: Pile}} */
export function parseMove(move) {
  const [card, to] = move.split(">");
  return { card, target: to === "F" ? card[1] : to };
}
