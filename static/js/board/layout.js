/** Where every pile and card goes on a table of a given size. Arithmetic only. */

/** @import { Pile } from "../game/piles.js" */
/** @import { PlacedCard } from "../game/position.js" */
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";

const ASPECT = 1.4;
const WIDEST_CARD = 150;
const LARGE_FACE_BELOW = 88;
const THINNEST_BACK = 2.5;
// On a tall table a column spreads out, at most to these steps. They are in card widths.
const WIDEST_BACK = 0.5;
const WIDEST_FACE = 0.92;
const QUARTERS_FROM = 80;
const SHARED_GAP = 3;
const LEAST_ROOM_FOR_COLUMNS = 4.3; // in card heights

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 */

/**
 * A phone on its side has no height to spare, so the top row moves to the edges. On a narrow table
 * it does so only where that makes the cards larger, or shared piles would leave the columns no room.
 * @param {number} width @param {number} height @param {number} decks
 */
const isSideways = (width, height, decks) =>
  height < 440 && width > height * (width < 440 && decks < 2 ? 1.55 : 1.3);

export class Layout {
  /** @type {Record<Pile, Point>} */
  slots = {};
  /** @type {Pile[]} The columns that have the stock or the waste below them. */
  #overStock = [];

  /**
   * @param {number} width @param {number} height
   * @param {{leftHanded: boolean, largeFaces: boolean, stockLow: boolean, decks?: number}} choices
   *   With several decks the foundations are shared, and each suit has room for a pile a deck.
   */
  constructor(
    width,
    height,
    { leftHanded, largeFaces, stockLow, decks = 1 },
    sideways = isSideways(width, height, decks),
  ) {
    this.width = width;
    this.stockLow = stockLow;
    this.tall = height > width;
    this.mirrored = leftHanded;
    this.sideways = sideways;
    const extraColumns = sideways && decks > 2 ? 1 : 0;
    const across = sideways ? 9.3 + extraColumns : 7;
    const margin = this.sideways ? 4 : clamp(height * 0.02, 6, 22);
    const tallest = this.sideways ? (height - 5 * margin) / 4 : (height / 6.5) * ASPECT;
    const widest = (width * (width < 700 ? 0.92 : 0.86)) / across;
    this.cardWidth = Math.floor(Math.min(widest, tallest / ASPECT, WIDEST_CARD));
    this.cardHeight = Math.round(this.cardWidth * ASPECT);
    this.large = largeFaces || this.cardWidth < LARGE_FACE_BELOW;
    this.gap = Math.min((width - across * this.cardWidth) / (across + 1), this.cardWidth * 0.22);
    this.bottom = height - margin;

    const pitch = this.cardWidth + this.gap;
    this.foundation = this.#foundationFor(decks, height);
    const middle = 3 + (leftHanded ? -extraColumns : extraColumns) / 2;
    /** @param {number} column Counted from 0. @param {number} y */
    const at = (column, y) => ({ x: (width - this.cardWidth) / 2 + (column - middle) * pitch, y });
    /** @param {number} index */
    const row = (index) => margin + index * (this.cardHeight + margin);
    /** @param {number} column */
    const side = (column) => (leftHanded ? 6 - column : column);
    const lowest = this.bottom - this.cardHeight;
    if (this.sideways) {
      this.#fill([STOCK, WASTE], (i) => at(side(-1.15), row(stockLow ? 3 - i : i)));
      this.#fill(FOUNDATIONS, (i) => at(side(7.15) - (leftHanded ? extraColumns : 0), row(i)));
      this.#fill(COLUMNS, (i) => at(i, row(0)));
    } else {
      this.#fill([STOCK, WASTE], (i) => at(side(i), stockLow ? lowest : row(0)));
      this.#fill(FOUNDATIONS, (i) => at(side(3 + i), row(0)));
      this.#fill(COLUMNS, (i) => at(i, row(1) + 4 + this.foundation.height - this.cardHeight));
      if (stockLow) this.#overStock = [0, 1, 2].map((i) => COLUMNS[side(i)]);
    }
    this.rowHeight = row(1) - row(0);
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
      const faces = Math.max(0, cards.length - down - 1);
      const room = this.bottom - y - this.cardHeight;
      const clear = room - (this.#overStock.includes(pile) ? this.rowHeight : 0);
      const [back, face] = this.#steps(room, clear, down, faces);
      // A column that would reach the stock slides up, into the place that the stock left.
      const top = y - Math.max(0, down * back + faces * face - clear);
      return cards.map((_, i) => ({
        x,
        y: top + Math.min(i, down) * back + Math.max(0, i - down) * face,
      }));
    }
    const first = pile === WASTE ? Math.max(0, cards.length - fan) : cards.length;
    const step = this.cardWidth * (!this.large ? 0.23 : this.tall ? 0.5 : 0.4);
    // With the stock on its right or below it, the fan ends at the slot instead of starting there.
    const endsAtSlot = this.sideways ? this.stockLow : this.mirrored;
    const shift = endsAtSlot ? Math.max(0, cards.length - 1 - first) * step : 0;
    return cards.map((_, i) => {
      const offset = Math.max(0, i - first) * step;
      return this.sideways ? { x, y: y + offset - shift } : { x: x + offset - shift, y };
    });
  }

  /** @param {Point} corner @returns {Box} */
  cardAt({ x, y }) {
    return { x, y, width: this.cardWidth, height: this.cardHeight };
  }

  /** @param {Pile} pile @returns {Box} */
  slotBox(pile) {
    const box = this.cardAt(this.slots[pile]);
    const { width, height } = FOUNDATIONS.includes(pile) ? this.foundation : box;
    return { ...box, width, height };
  }

  /** Where a drop counts for a pile: a column takes its whole lane. @param {Pile} pile */
  dropZone(pile) {
    const box = this.slotBox(pile);
    return COLUMNS.includes(pile) ? { ...box, height: this.bottom - box.y } : box;
  }

  /**
   * The spacing of face-down and of face-up cards. Any extra spread goes first, and then face-down
   * spacing shrinks.
   * @param {number} room @param {number} clear How much of the room it may spread over.
   * @param {number} backs @param {number} faces
   */
  #steps(room, clear, backs, faces) {
    const width = this.cardWidth;
    const back = width * 0.14;
    const face =
      width * (!this.large ? 0.265 : this.sideways || width >= LARGE_FACE_BELOW ? 0.42 : 0.52);
    const spare = clear - backs * back - faces * face;
    if (this.tall && spare > 0) {
      // Sized so that a column of usual length keeps its steps as it grows.
      const moreBack = clamp(room / 21, back, width * WIDEST_BACK) - back;
      const moreFace = clamp(room / 11, face, width * WIDEST_FACE) - face;
      const share = Math.min(1, spare / (backs * moreBack + faces * moreFace));
      return [back + share * moreBack, face + share * moreFace];
    }
    const tight = clamp((room - faces * face) / (backs || 1), THINNEST_BACK, back);
    return [tight, Math.min(face, (room - backs * tight) / Math.max(faces, 1))];
  }

  /**
   * The size of a suit's slot, and of each pile in it. A shared pile shows the top half of its card,
   * whose index is then as large as on the player's own. Where cards are large, or height is short,
   * four whole small ones take one card's room.
   * @param {number} decks @param {number} tableHeight
   */
  #foundationFor(decks, tableHeight) {
    const { cardWidth, cardHeight, sideways } = this;
    const isShort = tableHeight / cardHeight - decks / 2 < LEAST_ROOM_FOR_COLUMNS;
    const isQuartered = decks > 2 && !sideways && (cardWidth >= QUARTERS_FROM || isShort);
    const across = decks > 2 && (sideways || isQuartered) ? 2 : 1;
    const rows = Math.ceil(decks / across);
    const pileWidth = isQuartered ? (cardWidth - SHARED_GAP) / 2 : cardWidth;
    const pileHeight = decks > 1 ? (cardHeight - SHARED_GAP) / 2 : cardHeight;
    return {
      width: across * (pileWidth + SHARED_GAP) - SHARED_GAP,
      height: rows * (pileHeight + SHARED_GAP) - SHARED_GAP,
      pileWidth,
      pileHeight,
      isQuartered,
    };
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
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
