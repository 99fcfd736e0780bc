/** @import { Rules } from "../game/types.js" */
/** @import { TableFrame } from "./types.js" */
import { make } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { columnsFor } from "./grid.js";
import { leaderOf } from "./leader.js";
import { PilesView } from "./piles-view.js";
import { SeatView } from "./seat-view.js";

const HEADING_EMS = 2;

/** Every seat's table, and the shared piles if there are any: what a watcher sees. */
export class TablesView {
  /** @type {SeatView[]} By index. */
  seats;
  #piles;
  #grid;
  #format;

  /**
   * @param {HTMLElement} element A `.tables`, which the page gives a size.
   * @param {Rules} rules
   * @param {number} count How many seats there are.
   * @param {string} format
   */
  constructor(element, rules, count, format) {
    const isShared = format !== "race";
    this.#format = format;
    this.seats = Array.from({ length: count }, (_, index) => new SeatView(index, rules, isShared));
    this.#piles = isShared ? new PilesView(count) : undefined;
    this.#grid = make("div", "seat-views", ...this.seats.map((seat) => seat.element));
    // It may scroll, and holds nothing else that the keyboard can reach.
    Object.assign(this.#grid, {
      tabIndex: 0,
      role: "group",
      ariaLabel: gettext("The players' cards"),
    });
    element.replaceChildren(...(this.#piles ? [this.#piles.element] : []), this.#grid);
    new ResizeObserver(() => this.#arrange()).observe(this.#grid);
  }

  /** @param {TableFrame} frame @param {boolean} [flies] Whether new cards fly to the piles. */
  show({ seats, piles = [], pile_seats = [] }, flies = true) {
    const names = seats.map(({ name }) => name);
    this.#piles?.show({ piles, pile_seats }, names, (seat, card) =>
      flies ? this.seats[seat].rectOf(card) : undefined,
    );
    const leader = leaderOf(seats, this.#format);
    for (const [index, seat] of seats.entries()) {
      this.seats[index].show(seat);
      this.seats[index].element.classList.toggle("leads", seat === leader);
    }
  }

  /** Gives a seat's room to the others. @param {number} index */
  leaveOut(index) {
    this.seats[index].element.remove();
    this.#arrange();
  }

  #arrange() {
    const { children, offsetWidth, offsetHeight, style } = this.#grid;
    const heading = HEADING_EMS * Number.parseFloat(getComputedStyle(this.#grid).fontSize);
    const columns = columnsFor(children.length, offsetWidth, offsetHeight, heading);
    style.setProperty("--columns", String(columns));
  }
}
