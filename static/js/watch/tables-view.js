/** @import { Rules } from "../game/types.js" */
/** @import { TableFrame } from "./types.js" */
import { make } from "../lib/dom.js";
import { PilesView } from "./piles-view.js";
import { SeatView } from "./seat-view.js";

/** Every seat's table, and the shared piles if there are any: what a watcher sees. */
export class TablesView {
  /** @type {SeatView[]} By index. */
  seats = [];
  /** @type {PilesView | undefined} */
  #piles;
  #element;
  #rules;

  /** @param {HTMLElement} element An empty `.tables`. @param {Rules} rules */
  constructor(element, rules) {
    this.#element = element;
    this.#rules = rules;
  }

  /** @param {TableFrame} frame @param {boolean} [flies] Whether new cards fly to the piles. */
  show({ seats, piles, pile_seats }, flies = true) {
    if (seats.length !== this.seats.length) this.#build(seats.length, Boolean(piles));
    if (piles && pile_seats) {
      const names = seats.map(({ name }) => name);
      this.#piles?.show({ piles, pile_seats }, names, (seat, card) =>
        flies ? this.seats[seat].rectOf(card) : undefined,
      );
    }
    for (const [index, seat] of seats.entries()) this.seats[index].show(seat);
  }

  /** @param {number} count @param {boolean} isShared */
  #build(count, isShared) {
    this.seats = Array.from({ length: count }, (_, i) => new SeatView(i, this.#rules, isShared));
    this.#piles = isShared ? new PilesView(count) : undefined;
    const grid = make("div", "seat-views", ...this.seats.map(({ element }) => element));
    this.#element.replaceChildren(...(this.#piles ? [this.#piles.element] : []), grid);
  }
}
