/** The view of a game as cards on felt. */

/** @import { Actions } from "../board/pointer.js" */
/** @import { Selection } from "../board/selection.js" */
/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Pile } from "../game/piles.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Cursor } from "./cursor.js" */
import { Board } from "../board/board.js";
import { startCascade } from "../board/cascade.js";
import { bindPointer } from "../board/pointer.js";
import { PILES, STOCK } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { pileInWords, pileName } from "../game/words.js";
import { byId } from "../lib/dom.js";
import { pace } from "../settings/motion.js";
import { sounds } from "../settings/sound.js";
import { inSheet } from "../settings/view.js";
import { recycleCostOf, showStockSign } from "./stock-sign.js";

const LANDING_MS = 300;
// For the result to rise, and the board to take its new size.
const RESULT_BEFORE_CASCADE_MS = 400;

export class Felt {
  element = byId("board");
  board = new Board(this.element);
  #celebration = 0;
  #stopCascade = () => {};

  /** @param {Actions} actions @param {Cursor} cursor @param {Selection} selection */
  constructor(actions, cursor, selection) {
    this.pointer = bindPointer(this.board, actions, selection);
    for (const [pile, slot] of Object.entries(this.board.slots)) {
      slot.role = "button";
      slot.ariaLabel = pileName(pile);
      slot.addEventListener("focus", () => pile === cursor.pile || cursor.goTo(pile));
    }
  }

  /** @param {LiveGame} live @param {number} decks How many share the foundations. */
  open({ game, position }, decks) {
    this.board.decks = decks;
    clearTimeout(this.#celebration);
    this.#stopCascade();
    this.board.open(position.placement, game.rules.draw, game.seq === 0);
    if (game.seq === 0) sounds.shuffle();
  }

  /** @param {LiveGame} live @param {string | null} hinted */
  show({ game, position, isSettled }, hinted) {
    const board = this.board;
    board.element.ariaBusy = String(!isSettled);
    board.keepsArrangement = game.status !== "playing"; // the result sheet takes some height
    this.labelPiles(position, recycleCostOf(game));
    if (game.status !== "won") board.show(position.placement);
    pointAt(board, position, hinted);
  }

  /** @param {Position} position @param {number | null} recycleCost */
  labelPiles(position, recycleCost) {
    const { slots } = this.board;
    showStockSign(slots[STOCK], position, recycleCost);
    for (const pile of PILES) slots[pile].ariaLabel = pileInWords(position, pile);
  }

  /** @param {Pile} pile @param {number} index */
  boxOf(pile, index) {
    const { layout, placement } = this.board;
    const [card] = this.board.run(pile, Math.min(index, placement[pile].length - 1));
    const { x, y } = card?.place ?? layout.slots[pile];
    const { left, top } = this.element.getBoundingClientRect();
    return { ...layout.slotBox(pile), x: left + x, y: top + y };
  }

  /** @param {Cursor} cursor @param {Position} position @param {boolean} takeFocus */
  showCursor(cursor, position, takeFocus) {
    const { slots } = this.board;
    for (const pile of PILES) slots[pile].tabIndex = pile === cursor.pile ? 0 : -1;
    const index = cursor.index(position);
    const [card] = index < 0 ? [] : this.board.run(cursor.pile, index);
    this.board.mark("cursor", [card?.element ?? slots[cursor.pile]]);
    if (takeFocus) slots[cursor.pile].focus();
  }

  /** @param {LiveGame} live @param {(cascade?: Promise<void>) => void} showResult */
  celebrate({ position, endedHere }, showResult) {
    let home = this.board.placement.C.length * 4;
    const flight = this.board.flyHome(position.placement, () => sounds.home(home++));
    this.#celebration = setTimeout(
      () => {
        if (endedHere) sounds.win();
        showResult(endedHere && pace() > 0 && !inSheet() ? this.#cascade() : undefined);
      },
      inSheet() ? 0 : flight + LANDING_MS * Math.max(pace(), 1),
    );
  }

  /** @returns {Promise<void>} */
  #cascade() {
    return new Promise((ended) => {
      this.#celebration = setTimeout(() => {
        this.#stopCascade = startCascade(this.board, ended);
      }, RESULT_BEFORE_CASCADE_MS);
    });
  }
}

/**
 * Highlights a move: the cards that go, and where they go.
 * @param {Board} board @param {Position} position @param {string | null} move
 */
export function pointAt(board, position, move) {
  const { card, target } = parseMove(move ?? "");
  const from = position.find(card);
  const cards = from ? board.run(from.pile, from.index).map(({ element }) => element) : [];
  board.mark("hinted", move === "D" ? [board.topOf(STOCK)] : cards);
  board.mark("hinted-place", from ? [board.topOf(target)] : []);
}
