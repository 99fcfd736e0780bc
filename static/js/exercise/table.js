/**
 * The table for a position that is set as an exercise: a mistake to practise, a puzzle or a lesson.
 * It has the game's gestures, keys and two views, and leaves it to its page to judge the moves.
 * Its markup is in templates/exercise/.
 */

/** @import { Pile } from "../game/piles.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Sheet } from "../table/sheet.js" */
import { markWrongMove, placesInView } from "../board/marks.js";
import { Selection } from "../board/selection.js";
import { nameOf } from "../game/cards.js";
import { dealt } from "../game/deal.js";
import { COLUMNS, STOCK, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { boardInWords, changeInWords, pileInWords } from "../game/words.js";
import { byId, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { preferences, watchPreferences } from "../settings/preferences.js";
import { sounds } from "../settings/sound.js";
import { inSheet, loadWithSheet, watchView } from "../settings/view.js";
import { Cursor } from "../table/cursor.js";
import { bindDialogControls } from "../table/dialogs.js";
import { Felt, pointAt } from "../table/felt.js";
import { bindKeyboard, cardKeyAction } from "../table/keyboard.js";
import { announce, hideToast, showRefusal } from "../table/notices.js";
import { exerciseActions } from "./actions.js";
import { Line } from "./line.js";
import { StockRow } from "./stock-row.js";
import { Walkthrough } from "./walkthrough.js";

/** How long a wrong move stays on the table. */
const REJECT_MS = 650;
const NO_CARDS = dealt([], { draw: 1, scoring: "standard", max_recycles: null });

/**
 * @typedef {object} Page What the table tells its page, and asks of it.
 * @property {(line: Line, move: string) => void} onMove Called after each move, with "U" for an
 *   undo. The move is not yet drawn or spoken, so it may `show` another line instead.
 * @property {() => void} [onShow] Called whenever the cards have been drawn.
 * @property {(card: Card, pile?: Pile) => string | undefined} [whyNot] Why the rules keep a card
 *   from a pile, or from every pile.
 *
 * @typedef {object} Marks
 * @property {string} [move] A move to make, lit as a hint is.
 * @property {string} [wrong] A move that is wrong here.
 * @property {Card[]} [cards] Cards to ring, in the laid-out stock too.
 * @property {Pile[]} [piles] Piles to ring.
 */

export class ExerciseTable {
  line = new Line(NO_CARDS, false);
  /** @type {Marks} */
  marks = {};
  isLocked = true;
  isInUse = false;
  cursor = new Cursor();
  actions = exerciseActions(this);
  selection = new Selection(this.actions);
  walkthrough = new Walkthrough(this);
  #felt = new Felt(this.actions, this.cursor, this.selection);
  #stockRow = new StockRow(
    (card) => this.#pressInStock(card),
    (card, event) => this.#dragFromStock(card, event),
  );
  /** @type {Sheet | undefined} Loaded on demand. */
  #sheet;
  /** While a wrong move waits to be taken back. */
  #rejection = 0;
  /** @type {Position | undefined} */
  #shown;
  /** @type {Line | undefined} As the last draw to a chosen card left it. */
  #drawn;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    bindKeyboard(this);
    bindDialogControls();
    watchPreferences(() => {
      document.body.classList.toggle("two-taps", preferences.tapToPlace);
      this.refresh();
    });
    watchView(() => this.refresh());
    loadWithSheet(
      () => import("../table/sheet.js"),
      ({ Sheet }) => {
        this.#sheet = new Sheet(this);
        this.refresh();
      },
    );
  }

  get position() {
    return this.line.position;
  }

  get takesMoves() {
    return !this.isLocked && !this.#rejection;
  }

  /**
   * Sets out an exercise, in place of any other.
   * @param {Position} position
   * @param {"marked" | "plain" | "hidden"} stock How it is laid out. Only a marked one can be
   *   pressed, and has free draws (see line.js).
   */
  open(position, stock = "hidden") {
    const { board } = this.#felt;
    const line = new Line(position, stock === "marked");
    this.walkthrough.close();
    this.cursor.goTo(STOCK);
    this.#stockRow.open(position, stock);
    this.say("");
    board.open(position.placement, position.rules.draw, false);
    board.keepsArrangement = true; // a long message takes some height
    for (const [id, { element }] of board.sprites.entries())
      element.hidden = id >= position.faces.length;
    this.isInUse = true;
    this.isLocked = false;
    this.show(line);
  }

  /** @param {Line} line @param {Marks} marks They last until the next move. */
  show(line, marks = {}) {
    clearTimeout(this.#rejection);
    this.#rejection = 0;
    this.line = line;
    this.marks = marks;
    this.selection.clear();
    this.refresh();
  }

  /** @param {string} message @param {string} kind "right", "wrong" or "go_on", if it is a verdict. */
  say(message, kind = "") {
    hideToast();
    byId("mark").className = kind;
    write("mark", "");
    write("mark", message); // a new node, so a repeat is spoken
  }

  /**
   * Shows the last move for a moment, then takes it back and marks it.
   * @param {string} move @param {Marks} marks Any others to show then.
   */
  reject(move, marks = {}) {
    const { earlier } = this.line;
    if (!earlier) return;
    sounds.refuse();
    this.#rejection = setTimeout(() => this.show(earlier, { ...marks, wrong: move }), REJECT_MS);
  }

  /** @param {string} move @returns {boolean} Whether it could be played. */
  play(move) {
    return this.#goOn(this.line.after(move), move);
  }

  /** @param {Card} card @returns {boolean} Whether it could be brought up. */
  drawTo(card) {
    if (!this.#goOn(this.line.drawnTo(card), "D")) return false;
    this.#drawn = this.line;
    sounds.draw();
    announce(pileInWords(this.position, WASTE));
    this.cursor.goTo(WASTE);
    this.showCursor(false);
    return true;
  }

  undo() {
    const isUndone = this.#goOn(this.line.earlier, "U");
    if (isUndone) sounds.undo();
    else announce(gettext("There is nothing to undo."));
    return isUndone;
  }

  /** @param {string} key @returns {(() => void) | undefined} */
  keyAction(key) {
    if (!this.isInUse) return undefined;
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && this.walkthrough.isOpen) return () => this.walkthrough.step(by);
    if (key === "u") return () => this.undo();
    if (key === "b") return () => announce(boardInWords(this.position));
    const { pile } = this.cursor;
    if ((key === "Enter" || key === " ") && this.selection.places.includes(pile))
      return () => this.selection.tap(pile, null);
    return cardKeyAction(this, key);
  }

  refresh() {
    if (!this.isInUse) return;
    const { position, marks } = this;
    const { move = null, wrong = "", cards = [], piles = [] } = marks;
    const { board } = this.#felt;
    const rowHadFocus = this.#stockRow.hasFocus;
    this.#stockRow.show(this.line, [...cards, parseMove(move ?? "").card]);
    this.#felt.labelPiles(position, null);
    this.#showCards();
    pointAt(board, position, move);
    markWrongMove(board, position, wrong);

    /** @param {Pile} pile */
    const topOf = (pile) => ({ pile, index: position.piles[pile].length - 1 });
    const places = {
      named: [...placesInView(position, cards), ...piles.map(topOf)],
      // Nobody knows a card that is turned over, so it shows a tick for a face.
      turned: COLUMNS.filter((pile) => isUnknown(position, pile)).map(topOf),
    };
    const sheet = inSheet() ? this.#sheet : undefined;
    sheet?.showCards(position, move, null);
    for (const [name, list] of Object.entries(places)) {
      board.mark(
        name,
        list.map(({ pile, index }) => board.run(pile, index)[0]?.element ?? board.slots[pile]),
      );
      for (const { pile, index } of list) sheet?.mark(name, pile, index);
    }
    const blamed = position.find(parseMove(wrong).card);
    if (blamed) sheet?.mark("blamed", blamed.pile, blamed.index);
    this.showCursor(rowHadFocus && !this.#stockRow.hasFocus);
    this.page.onShow?.();
  }

  /** @param {boolean} takeFocus */
  showCursor(takeFocus) {
    (inSheet() ? this.#sheet : this.#felt)?.showCursor(this.cursor, this.position, takeFocus);
  }

  #showCards() {
    const { position } = this;
    const { board } = this.#felt;
    let home = this.#shown?.home ?? 52;
    if (position.home === 52 && home < 52)
      board.flyHome(position.placement, () => sounds.home(home++));
    else board.show(position.placement);
    this.#shown = position;
  }

  /** @param {Line | null} next @param {string} move */
  #goOn(next, move) {
    if (!next || !this.takesMoves) return false;
    const before = this.position;
    hideToast();
    this.selection.clear();
    this.line = next;
    this.marks = {};
    this.page.onMove(next, move);
    if (this.line !== next) return true;
    if (this.#rejection) announce(gettext("The move is taken back."));
    else if (move !== "A") announce(changeInWords(move, before, next.position));
    this.refresh();
    return true;
  }

  /** @param {Card} card @param {PointerEvent} event */
  #dragFromStock(card, event) {
    if (!inSheet() && this.drawTo(card)) this.#felt.pointer.dragTopOf(WASTE, event);
  }

  /**
   * One press brings a card up, and another plays it. That holds for a card that was up already, or
   * a press that was meant as a look could lose the exercise.
   * @param {Card} card
   */
  #pressInStock(card) {
    if (!this.takesMoves || !this.line.hasFreeDraws) return;
    if (this.line !== this.#drawn || !this.position.find(card)) {
      if (this.drawTo(card)) return;
      showRefusal(gettext("%(card)s: no draw brings it up yet.", { card: nameOf(card) }));
      return;
    }
    this.cursor.goTo(WASTE);
    if (preferences.tapToPlace) {
      this.selection.tap(WASTE, card);
      this.refresh();
    } else if (!this.actions.playBest(card, false)) {
      this.#felt.board.run(WASTE, -1)[0].shake();
    }
  }
}

/** @param {Position} position @param {Pile} column */
function isUnknown(position, column) {
  const top = position.cardsIn(column).at(-1);
  return top?.up && !top.face;
}
