/** @import { Card } from "../game/types.js" */
/** @import { Piles } from "./types.js" */
import { SUITS } from "../game/cards.js";
import { make } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { cardsOfPile } from "./piles.js";
import { deckMark, flyIn, smallCard } from "./small-card.js";
import { sharedPileInWords } from "./words.js";

/** Enough that a pile still shows a card while two more are flying to it. */
const CARDS_DRAWN = 3;

/**
 * The shared piles, with a place for each Ace at the table. They are as large as fits the width,
 * in rows of `--piles-across`, up to `--pile-width`.
 *
 * Each place has `data-shared-pile` (its index), and once started `data-top` (a card) and
 * `data-owner` (the index of the seat that played it).
 */
export class PilesView {
  /** @type {HTMLElement[]} By pile. */
  places;
  /** @type {Map<string, HTMLElement> | undefined} By seat and card. None before the first showing. */
  #cards;
  /** @type {Set<string>} Every card on the piles, drawn or not. */
  #home = new Set();

  /** @param {number} seats How many there are. */
  constructor(seats) {
    this.places = Array.from({ length: seats * SUITS.length }, (_, index) => {
      const place = make("div", "shared-pile");
      place.dataset.sharedPile = String(index);
      return place;
    });
    this.element = make("div", "shared-piles", make("div", "", ...this.places));
    this.element.role = "group";
    this.element.ariaLabel = gettext("Shared piles");
    this.element.dataset.seats = String(seats);
  }

  /**
   * The piles may be predicted ones: a card that is gone from the next showing is taken off, and
   * one that turns out to be on another pile does not fly again.
   * @param {Piles} shared
   * @param {string[]} names By seat.
   * @param {(seat: number, card: Card) => DOMRect | undefined} [originOf] Where a new card flies
   *   from, so call this before the card leaves its table. Without a place, it just appears.
   */
  show(shared, names, originOf) {
    const [before, wasHome] = [this.#cards, this.#home];
    const piles = this.places.map((_, index) => cardsOfPile(shared, index));
    /** @type {Map<string, HTMLElement>} */
    const cards = new Map();
    /** @type {[HTMLElement, number, Card][]} */
    const arrivals = [];
    piles.forEach((pile, index) => {
      const elements = pile.slice(-CARDS_DRAWN).map(({ card, seat }) => {
        const element = before?.get(seat + card) ?? markedCard(card, seat);
        cards.set(seat + card, element);
        if (before && !wasHome.has(seat + card)) arrivals.push([element, seat, card]);
        return element;
      });
      const place = this.places[index];
      replaceCards(place, elements);
      describe(place, pile.at(-1), pile.length ? sharedPileInWords(shared, index, names) : null);
    });
    this.#cards = cards;
    this.#home = new Set(piles.flat().map(({ card, seat }) => seat + card));
    for (const [element, seat, card] of arrivals) {
      const origin = originOf?.(seat, card);
      if (origin) flyIn(element, origin);
    }
  }
}

/** @param {Card} card @param {number} seat */
function markedCard(card, seat) {
  const element = smallCard(card);
  element.dataset.deck = String(seat);
  element.append(deckMark(seat));
  return element;
}

/** @param {HTMLElement} place @param {HTMLElement[]} cards */
function replaceCards(place, cards) {
  const isSame =
    cards.length === place.children.length && cards.every((card, i) => card === place.children[i]);
  if (!isSame) place.replaceChildren(...cards);
}

/**
 * @param {HTMLElement} place
 * @param {{card: Card, seat: number} | undefined} top
 * @param {string | null} label
 */
function describe(place, top, label) {
  place.role = top ? "img" : null;
  place.ariaLabel = label;
  if (top) return void Object.assign(place.dataset, { top: top.card, owner: top.seat });
  delete place.dataset.top;
  delete place.dataset.owner;
}
