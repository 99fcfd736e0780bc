/** Where every pile and card goes on a table of a given size. Arithmetic only. */

/** @import { Pile } from "../game/piles.js" */
/** @import { PlacedCard } from "../game/position.js" */
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";

const ASPECT = 1.4;
const WIDEST_CARD = 150;
const LARGE_FACE_BELOW = 88;
const THINNEST_BACK = 2.5;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 */

export class Layout {
  /** @type {Record<Pile, Point>} */
  slots = {};

  /**
   * @param {number} width @param {number} height
   * @param {{leftHanded: boolean, largeFaces: boolean}} choices
   */
  constructor(width, height, { leftHanded, largeFaces }) {
    this.mirrored = leftHanded;
    // A phone on its side has no height to spare, so the top row moves to the edges.
    this.sideways = height < 440 && width > height * 1.3;
    const across = this.sideways ? 9.3 : 7;
    const margin = this.sideways ? 4 : clamp(height * 0.02, 6, 22);
    const tallest = this.sideways ? (height - 5 * margin) / 4 : (height / 6.5) * ASPECT;
    const widest = (width * (width < 700 ? 0.92 : 0.86)) / across;
    this.cardWidth = Math.floor(Math.min(widest, tallest / ASPECT, WIDEST_CARD));
    this.cardHeight = Math.round(this.cardWidth * ASPECT);
    this.large = largeFaces || this.cardWidth < LARGE_FACE_BELOW;
    this.gap = Math.min((width - across * this.cardWidth) / (across + 1), this.cardWidth * 0.22);
    this.bottom = height - margin;

    const pitch = this.cardWidth + this.gap;
    /** @param {number} column Counted from 0. @param {number} y */
    const at = (column, y) => ({ x: (width - this.cardWidth) / 2 + (column - 3) * pitch, y });
    /** @param {number} index */
    const row = (index) => margin + index * (this.cardHeight + margin);
    /** @param {number} column */
    const side = (column) => (leftHanded ? 6 - column : column);
    if (this.sideways) {
      this.#fill([STOCK, WASTE], (i) => at(side(-1.15), row(i)));
      this.#fill(FOUNDATIONS, (i) => at(side(7.15), row(i)));
      this.#fill(COLUMNS, (i) => at(i, row(0)));
    } else {
      this.#fill([STOCK, WASTE], (i) => at(side(i), row(0)));
      this.#fill(FOUNDATIONS, (i) => at(side(3 + i), row(0)));
      this.#fill(COLUMNS, (i) => at(i, row(1) + 4));
    }
  }

  /**
   * The top left corner of each card in a pile.
   * @param {Pile} pile
   * @param {PlacedCard[]} cards
   * @param {number} fan How many waste cards to spread.
   * @returns {Point[]}
   */
  spread(pile, cards, fan) {
    const { x, y } = this.slots[pile];
    if (COLUMNS.includes(pile)) {
      const down = cards.filter((card) => !card.up).length;
      const [back, face] = this.#steps(y, down, cards.length - down - 1);
      return cards.map((_, i) => ({
        x,
        y: y + Math.min(i, down) * back + Math.max(0, i - down) * face,
      }));
    }
    const first = pile === WASTE ? Math.max(0, cards.length - fan) : cards.length;
    const step = this.cardWidth * (this.large ? 0.4 : 0.23);
    // With the stock on its right, the fan ends at the slot instead of starting there.
    const shift = this.mirrored ? Math.max(0, cards.length - 1 - first) * step : 0;
    return cards.map((_, i) => {
      const offset = Math.max(0, i - first) * step;
      return this.sideways ? { x, y: y + offset } : { x: x + offset - shift, y };
    });
  }

  /** @param {Point} corner @returns {Box} */
  cardAt({ x, y }) {
    return { x, y, width: this.cardWidth, height: this.cardHeight };
  }

  /** Where a drop counts for a pile: a column takes its whole lane. @param {Pile} pile */
  dropZone(pile) {
    const box = this.cardAt(this.slots[pile]);
    return COLUMNS.includes(pile) ? { ...box, height: this.bottom - box.y } : box;
  }

  /**
   * The spacing of face-down and of face-up cards. Face-down spacing shrinks first.
   * @param {number} top @param {number} backs @param {number} faces
   */
  #steps(top, backs, faces) {
    const room = this.bottom - top - this.cardHeight;
    const face =
      this.cardWidth *
      (!this.large ? 0.265 : this.sideways || this.cardWidth >= LARGE_FACE_BELOW ? 0.42 : 0.52);
    const back = clamp((room - faces * face) / (backs || 1), THINNEST_BACK, this.cardWidth * 0.14);
    return [back, Math.min(face, (room - backs * back) / Math.max(faces, 1))];
  }

  /** @param {Pile[]} piles @param {(index: number) => Point} place */
  #fill(piles, place) {
    piles.forEach((pile, index) => {
      this.slots[pile] = place(index);
    });
  }
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
