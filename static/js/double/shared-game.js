/** One player's game at a shared table: their own cards, facing the piles as they should now be. */

/** @import { GameListener, Refused } from "../game/live-game.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Card, Game } from "../game/types.js" */
/** @import { Piles, TableFrame } from "../watch/types.js" */
import { LiveGame } from "../game/live-game.js";
import { parseMove } from "../game/position.js";
import { NO_PILES } from "../watch/piles.js";
import { uncoveredCards } from "./finishing.js";
import { movesToKeep, predictPiles, takerOf, wantedBy } from "./prediction.js";
import { beatenInWords, takenBackInWords } from "./words.js";

/** How long a refusal waits for the frame that shows who was quicker. */
const NAME_WAIT_MS = 1000;
/** For this long after a place is taken, a hand that was on its way there cannot stop. */
const REACTION_MS = 1200;

export class SharedGame extends LiveGame {
  /** @type {Piles} As the page shows them. */
  piles = NO_PILES;
  /** @type {TableFrame | undefined} */
  #frame;
  /** @type {Map<Card, number>} When each card that the piles once took last lost its place. */
  #takenAt = new Map();
  /** @type {{card: Card, takenBack: number, timer: number}[]} */
  #untold = [];
  #seat;
  #listener;

  /** @param {Game} game @param {GameListener} listener @param {number} seat An index. */
  constructor(game, listener, seat) {
    super(game, listener);
    this.#seat = seat;
    this.#listener = listener;
  }

  /** Before the piles are known, a tap could send to a column a card that was meant for them. */
  get takesMoves() {
    return super.takesMoves && this.#frame !== undefined;
  }

  get canUndo() {
    return false;
  }

  /** None before the first frame. */
  get seats() {
    return this.#frame?.seats;
  }

  /** @param {TableFrame} frame */
  face(frame) {
    const wanted = wantedBy({ ...NO_PILES, ...frame });
    for (const card of wantedBy(this.piles))
      if (!wanted.includes(card)) this.#takenAt.set(card, performance.now());
    this.#frame = frame;
    this.update();
    this.#tellKnown();
  }

  /**
   * Refuses a card whose place was taken as the player reached for it, and says who was quicker.
   * @param {Card} card
   * @param {boolean} isAimed Whether it was sent to the piles. A tap may have meant a column.
   * @returns {boolean} Whether it was. Only once, so that a second tap plays the card as usual.
   */
  refuseIfBeaten(card, isAimed) {
    const takenAt = this.#takenAt.get(card);
    if (takenAt === undefined || !uncoveredCards(this.position).includes(card)) return false;
    const name = (isAimed || performance.now() - takenAt < REACTION_MS) && this.#quickerThan(card);
    this.#takenAt.delete(card);
    if (name) this.#listener.refused(beatenInWords(card, name), card);
    return Boolean(name);
  }

  /** @param {Position} predicted */
  shown(predicted) {
    if (!this.#frame) return predicted.facing([]);
    const { seats } = this.#frame;
    this.piles = predictPiles({ ...NO_PILES, ...this.#frame }, predicted, this.#seat);
    const { piles, pile_seats } = this.piles;
    return predicted.facing(
      piles.map((card, index) => ({ card, name: seats[pile_seats[index].at(-1) ?? 0].name })),
    );
  }

  /** @param {Refused} refused */
  recover(refused) {
    const { code, message, position, move, later } = refused;
    if (code !== "illegal_move" || !move.endsWith(">F")) return super.recover(refused);
    const kept = movesToKeep(position, move, later);
    const refusal = {
      card: parseMove(move).card,
      takenBack: later.length - kept.length,
      timer: setTimeout(() => this.#tell(refusal, message), NAME_WAIT_MS),
    };
    this.#untold.push(refusal);
    queueMicrotask(() => this.#tellKnown()); // once the card is back
    return kept;
  }

  #tellKnown() {
    for (const refusal of this.#untold) {
      const name = this.#quickerThan(refusal.card);
      if (name) this.#tell(refusal, beatenInWords(refusal.card, name));
    }
  }

  /** @param {{card: Card, takenBack: number, timer: number}} refusal @param {string} reason */
  #tell(refusal, reason) {
    clearTimeout(refusal.timer);
    this.#untold = this.#untold.filter((each) => each !== refusal);
    const { card, takenBack } = refusal;
    this.#listener.refused(takenBack ? `${reason} ${takenBackInWords(takenBack)}` : reason, card);
  }

  /** @param {Card} card */
  #quickerThan(card) {
    const seat = takerOf(this.piles, card);
    return seat === undefined || seat === this.#seat ? undefined : this.#frame?.seats[seat].name;
  }
}
