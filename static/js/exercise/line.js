/** The moves made in an exercise. A line never changes: a move gives a new one. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { canFinish } from "../engine/finish.js";
import { allHome } from "../game/deal.js";
import { COLUMNS, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";

/** @typedef {{draws: number, afterRecycle: boolean}} Reach How a card comes up. */

export class Line {
  /** @type {string[]} As the server takes them. */
  moves = [];
  /** @type {Line | null} */
  earlier = null;
  /** Free draws that show in `position`, but are not in `moves` until a card is played from them. */
  #looseDraws = 0;
  /** @type {Map<Card, Reach> | undefined} */
  #reachable;

  /**
   * @param {Position} start
   * @param {boolean} hasFreeDraws Whether draws bind the player only once a stock card is played.
   */
  constructor(start, hasFreeDraws) {
    this.start = start;
    this.hasFreeDraws = hasFreeDraws;
    /** After `moves`. */
    this.settled = start;
    /** What the table shows. */
    this.position = start;
  }

  get cardMoves() {
    return this.moves.filter((move) => move.includes(">")).length;
  }

  /** Whether a face-down card has been turned over. */
  get hasTurned() {
    return COLUMNS.some((column) => this.settled.down[column] < this.start.down[column]);
  }

  get isWon() {
    return this.settled.home === 52;
  }

  get canFinish() {
    return this.#finish() !== undefined;
  }

  /** Auto-complete, after any free draws that it needs. Never with the few cards of a lesson. */
  #finish() {
    const hasFaceDown = COLUMNS.some((column) => this.settled.down[column] > 0);
    if (hasFaceDown || this.start.faces.length < 52 || this.isWon) return undefined;
    const ways = this.hasFreeDraws ? [...this.reachable.values()].map((each) => each.draws) : [];
    const count = [0, ...ways].find((each) => {
      const drawn = afterMoves(this.settled, draws(each));
      return drawn && canFinish(drawn);
    });
    return count === undefined ? undefined : [...draws(count), "A"];
  }

  /** The cards that draws alone bring to the top of the waste, each by the fewest. */
  get reachable() {
    if (this.#reachable) return this.#reachable;
    /** @type {Map<Card, Reach>} */
    const cards = new Map();
    /** @type {Position | null} */
    let now = this.settled;
    // A second recycle would only repeat the pass after the first.
    for (let draws = 0; now && now.recycles <= this.settled.recycles + 1; draws++) {
      const card = now.cardsIn(WASTE).at(-1)?.face;
      const afterRecycle = now.recycles > this.settled.recycles;
      if (card && !cards.has(card)) cards.set(card, { draws, afterRecycle });
      now = now.after("D");
    }
    this.#reachable = cards;
    return cards;
  }

  /** With free draws: the line with this card on top of the waste. @param {Card} card */
  drawnTo(card) {
    const reach = this.hasFreeDraws ? this.reachable.get(card) : undefined;
    return reach ? this.#next([], reach.draws) : null;
  }

  /**
   * Null if the move is illegal. With free draws, any reachable card can be played.
   * @param {string} move A draw, a card move or auto-complete.
   * @returns {Line | null}
   */
  after(move) {
    if (move === "A") {
      const finish = this.#finish();
      return finish ? this.#next(finish, 0) : null;
    }
    if (!this.hasFreeDraws) return this.#next([move], 0);
    if (move === "D") return this.#next([], this.#looseDraws + 1);
    const reach = this.reachable.get(parseMove(move).card);
    if (reach) return this.#next([...draws(reach.draws), move], 0);
    return this.#next([move], this.#looseDraws);
  }

  /** @param {string[]} moves @param {number} looseDraws */
  #next(moves, looseDraws) {
    const settled = afterMoves(this.settled, moves);
    const position = settled && afterMoves(settled, draws(looseDraws));
    if (!settled || !position) return null;
    const next = new Line(this.start, this.hasFreeDraws);
    next.#looseDraws = looseDraws;
    return Object.assign(next, {
      moves: [...this.moves, ...moves],
      settled,
      position,
      earlier: this,
    });
  }
}

/** @param {number} count @returns {string[]} */
const draws = (count) => Array(count).fill("D");

/** Null if a move is illegal. @param {Position} start @param {string[]} moves */
export function afterMoves(start, moves) {
  /** @type {Position | null} */
  let now = start;
  for (const move of moves) now = now && (move === "A" ? allHome(now) : now.after(move));
  return now;
}
