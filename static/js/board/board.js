/** Draws a placement of cards. It knows neither the rules nor the network. */

/** @import { Pile } from "../game/piles.js" */
/** @import { PlacedCard, Placement } from "../game/position.js" */
/** @import { Point } from "./layout.js" */
import { rankOf, suitOf } from "../game/cards.js";
import { COLUMNS, FOUNDATIONS, PILES, STOCK, WASTE } from "../game/piles.js";
import { make } from "../lib/dom.js";
import { pace } from "../settings/motion.js";
import { preferences, watchPreferences } from "../settings/preferences.js";
import { suitGlyph } from "./glyphs.js";
import { Layout, overlap } from "./layout.js";
import { Sprite } from "./sprite.js";

const DEAL_STEP_MS = 18;
const FLY_HOME_STEP_MS = 55;

export class Board {
  /** @type {Placement} */
  placement = Object.fromEntries(PILES.map((pile) => [pile, []]));
  sprites = Array.from({ length: 52 }, () => new Sprite());
  /** @type {Record<Pile, HTMLElement>} */
  slots = Object.fromEntries(PILES.map((pile) => [pile, makeSlot(pile)]));
  /** Called when a new placement is shown, or the table changes size. */
  onChange = () => {};
  /** Whether the piles stay as they are arranged when only the table's height changes. */
  keepsArrangement = false;
  /** How many decks build on the foundations. With several, the page draws those in their slots. */
  decks = 1;
  #fan = 1;
  #topZ = 0;
  /** As last measured. Laying out the same size again would cut short a deal's animation. */
  #size = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.append(...Object.values(this.slots));
    this.layout = this.#measure();
    new ResizeObserver(() => this.#size === sizeOf(element) || this.#resized()).observe(element);
    watchPreferences(() => this.#resized());
  }

  /**
   * Animates the cards to their places.
   * @param {Placement} placement
   * @param {(card: PlacedCard, pile: Pile, index: number) => number} [delayOf]
   */
  show(placement, delayOf) {
    this.placement = placement;
    const [{ large }, { faces }] = [this.layout, preferences];
    for (const pile of PILES) {
      const cards = placement[pile];
      const corners = this.layout.spread(pile, cards, this.#fan);
      let zBelow = 0;
      cards.forEach((card, index) => {
        const sprite = this.sprites[card.id];
        const [corner, above] = [corners[index], corners[index + 1]];
        // The latest card to move is the highest, so it passes over all the others.
        const stays = sprite.place?.pile === pile && sprite.z > zBelow;
        zBelow = stays ? sprite.z : ++this.#topZ;
        const buried = index > 0 && above?.x === corner.x && above.y === corner.y;
        const place = { ...corner, pile, buried, face: card.face, large, faces };
        const delay = stays ? 0 : (delayOf?.(card, pile, index) ?? 0);
        sprite.goTo(place, zBelow, delay * pace());
      });
    }
    this.onChange();
  }

  /**
   * Lays out another game.
   * @param {Placement} placement
   * @param {number} fan How many waste cards to spread.
   * @param {boolean} dealt Whether the cards fan out from the stock.
   */
  open(placement, fan, dealt) {
    this.#fan = fan;
    this.keepsArrangement = false;
    if (this.element.clientWidth > 0) this.layout = this.#measure();
    this.element.append(...this.sprites.map((sprite) => sprite.element));
    const empty = Object.fromEntries(PILES.map((pile) => [pile, []]));
    const deck = this.sprites.map((_, id) => ({ id, up: false, face: null }));
    this.#withoutTransitions(() => this.show(dealt ? { ...empty, [STOCK]: deck } : placement));
    this.show(placement, (_card, pile, row) => {
      const dealtBefore = row * 7 - (row * (row + 1)) / 2 + COLUMNS.indexOf(pile);
      return pile === STOCK ? 0 : 1 + dealtBefore * DEAL_STEP_MS;
    });
  }

  /**
   * Sends the cards to the foundations one by one, lowest first.
   * @param {Placement} placement
   * @param {() => void} onLaunch Called as each card leaves.
   * @returns {number} How many milliseconds it takes.
   */
  flyHome(placement, onLaunch) {
    /** @param {PlacedCard} card */
    const order = ({ face }) => (face ? rankOf(face) * 4 + suitOf(face) : 0);
    const flying = FOUNDATIONS.flatMap((pile) =>
      placement[pile].filter(({ id }) => this.sprites[id].place?.pile !== pile),
    ).sort((a, b) => order(a) - order(b));
    this.show(placement, (card) => flying.indexOf(card) * FLY_HOME_STEP_MS);
    const step = FLY_HOME_STEP_MS * pace();
    if (step) for (const index of flying.keys()) setTimeout(onLaunch, index * step);
    return flying.length * step;
  }

  /**
   * What lies at a point, by the cards' final positions rather than their animated ones.
   * @param {Point} point
   * @returns {{pile: Pile, index: number} | null} An index of -1 is the bare slot.
   */
  at(point) {
    const reach = this.layout.gap / 2;
    const spot = { x: point.x - reach, y: point.y, width: 2 * reach, height: 0.01 };
    /** @param {Point} corner */
    const covers = (corner) => overlap(this.layout.cardAt(corner), spot) > 0;
    for (const pile of PILES) {
      const cards = this.#isShared(pile) ? [] : this.placement[pile];
      const index = this.layout.spread(pile, cards, this.#fan).findLastIndex(covers);
      // Any part of the waste's fan means its top card, which is the only one in play.
      if (index >= 0) return { pile, index: pile === WASTE ? cards.length - 1 : index };
      if (overlap(this.layout.slotBox(pile), spot) > 0) return { pile, index };
    }
    return null;
  }

  /** A card and those on top of it. @param {Pile} pile @param {number} index */
  run(pile, index) {
    return this.placement[pile].slice(index).map(({ id }) => this.sprites[id]);
  }

  /** @param {Sprite[]} sprites */
  raise(sprites) {
    for (const sprite of sprites) sprite.z = ++this.#topZ;
  }

  /** The element that a card put on this pile would cover. @param {Pile} pile */
  topOf(pile) {
    const [top] = this.#isShared(pile) ? [] : this.run(pile, -1);
    return top?.element ?? this.slots[pile];
  }

  /** Gives a class to these elements and takes it from all others. */
  mark(/** @type {string} */ name, /** @type {HTMLElement[]} */ elements) {
    for (const marked of this.element.querySelectorAll(`.${name}`)) {
      if (!elements.some((element) => element === marked)) marked.classList.remove(name);
    }
    for (const element of elements) element.classList.add(name);
  }

  /** @param {Pile} pile */
  #isShared(pile) {
    return this.decks > 1 && FOUNDATIONS.includes(pile);
  }

  #resized() {
    if (this.element.clientWidth === 0) return;
    this.layout = this.#measure();
    this.#withoutTransitions(() => this.show(this.placement));
  }

  /** @returns {Layout} */
  #measure() {
    this.#size = sizeOf(this.element);
    const { clientWidth: width, clientHeight: height } = this.element;
    const isKept = this.keepsArrangement && width === this.layout.width;
    const layout = new Layout(
      width,
      height,
      { ...preferences, decks: this.decks },
      isKept ? this.layout.sideways : undefined,
    );
    this.element.style.setProperty("--card-width", `${layout.cardWidth}px`);
    this.element.style.setProperty("--card-height", `${layout.cardHeight}px`);
    const { isQuartered, ...sizes } = layout.foundation;
    this.element.classList.toggle("half-piles", this.decks > 1 && !isQuartered);
    this.element.style.setProperty("--suit-width", `${sizes.width}px`);
    this.element.style.setProperty("--suit-height", `${sizes.height}px`);
    this.element.style.setProperty("--pile-width", `${sizes.pileWidth}px`);
    this.element.style.setProperty("--pile-height", `${sizes.pileHeight}px`);
    for (const [pile, { x, y }] of Object.entries(layout.slots)) {
      this.slots[pile].style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
    }
    return layout;
  }

  /** @param {() => void} change */
  #withoutTransitions(change) {
    this.element.classList.add("still");
    change();
    this.element.getBoundingClientRect(); // applies the change while transitions are off
    this.element.classList.remove("still");
  }
}

/** @param {Pile} pile */
function makeSlot(pile) {
  const slot = make("div", "slot");
  slot.dataset.slot = pile;
  if (FOUNDATIONS.includes(pile)) {
    slot.innerHTML = `<svg viewBox="0 0 100 140" aria-hidden="true">${suitGlyph(pile, 50, 70, 44)}</svg>`;
  }
  return slot;
}

/** @param {HTMLElement} element */
const sizeOf = ({ clientWidth, clientHeight }) => `${clientWidth} ${clientHeight}`;
