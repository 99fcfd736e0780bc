/** Play in two taps: one on a card, and one on its place. */

/** @import { Pile } from "../game/piles.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Actions } from "./pointer.js" */
import { COLUMNS, FOUNDATIONS } from "../game/piles.js";

export class Selection {
  /** @type {{card: Card, pile: Pile} | null} */
  chosen = null;
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /** The piles that take the chosen card. */
  get places() {
    return this.chosen ? this.#actions.targets(this.chosen.card) : [];
  }

  /** Whether the chosen card waits for its place even where one tap usually plays a card. */
  get isAmbiguous() {
    return Boolean(this.chosen && this.#actions.isAmbiguous?.(this.chosen.card));
  }

  /**
   * Whether a tap places the chosen card, or cancels the choice.
   * @param {Pile} pile @param {Card | null | undefined} card
   */
  isAnsweredBy(pile, card) {
    if (!this.chosen) return false;
    return card === this.chosen.card || this.places.includes(pile) || FOUNDATIONS.includes(pile);
  }

  clear() {
    this.chosen = null;
  }

  /** Drops a card that has left its pile, or cannot move now. @param {(pile: Pile) => (Card | null)[]} facesIn */
  check(facesIn) {
    if (!this.chosen) return;
    const { card, pile } = this.chosen;
    if (!facesIn(pile).includes(card) || this.places.length === 0) this.clear();
  }

  /**
   * @param {Pile | undefined} pile The pile that was tapped, if any.
   * @param {Card | null | undefined} card The card that was tapped, if it can be picked up.
   * @returns {"placed" | "stuck" | undefined} Stuck, if the tapped card has nowhere to go.
   */
  tap(pile, card) {
    const { chosen, places } = this;
    this.clear();
    if (!pile || (chosen && card === chosen.card)) return undefined;
    const canMove = card && this.#actions.targets(card).length > 0;
    const isFoundation = FOUNDATIONS.includes(pile);
    // As with a drop, any foundation stands for the card's own.
    const isPlace = isFoundation || places.includes(pile) || (COLUMNS.includes(pile) && !canMove);
    if (chosen && isPlace && pile !== chosen.pile) {
      this.#actions.put(chosen.card, isFoundation ? chosen.card[1] : pile); // or is refused
      return "placed";
    }
    if (!card) return undefined;
    if (!canMove) {
      this.#actions.playBest(card, false); // for its refusal
      return "stuck";
    }
    this.chosen = { card, pile };
    this.#actions.choose?.(card);
    return undefined;
  }
}
