/** Plays a line on the table step by step, with a sentence for each step. */

/** @import { Position } from "../game/position.js" */
/** @import { ExerciseTable } from "./table.js" */
import { parseMove } from "../game/position.js";
import { moveInWords } from "../game/words.js";
import { byId, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sounds } from "../settings/sound.js";
import { afterMoves, Line } from "./line.js";

/** How long a move is pointed at before it is made. */
const POINT_MS = 900;
const READ_MS = 600;
const READ_MS_PER_LETTER = 30;

/** @typedef {{moves: string[], reason?: string}} Step A move, after any draws to its card. */

export class Walkthrough {
  /** @type {{before: Position, after: Position, move: string, sentence: string}[]} */
  #steps = [];
  #index = 0;
  #timer = 0;
  #table;

  /** @param {ExerciseTable} table */
  constructor(table) {
    this.#table = table;
    byId("step-back").addEventListener("click", () => this.step(-1));
    byId("step-forward").addEventListener("click", () => this.step(1));
  }

  get isOpen() {
    return this.#steps.length > 0;
  }

  /** It plays by itself, until the player takes a step. @param {Position} start @param {Step[]} steps */
  open(start, steps) {
    let after = start;
    this.#steps = steps.map(({ moves, reason }) => {
      const move = moves[moves.length - 1];
      const before = afterMoves(after, moves.slice(0, -1)) ?? after;
      after = afterMoves(before, [move]) ?? before;
      return { before, after, move, sentence: reason || sentenceOf(move) };
    });
    this.#table.isLocked = true;
    byId("steps").hidden = false;
    this.#goTo(0, true);
  }

  close() {
    clearTimeout(this.#timer);
    this.#steps = [];
    byId("steps").hidden = true;
  }

  /** @param {number} by */
  step(by) {
    if (this.#steps[this.#index + by]) this.#goTo(this.#index + by, false);
    else if (by < 0) this.#goTo(0, false);
  }

  /** @param {number} index @param {boolean} goesOn */
  #goTo(index, goesOn) {
    clearTimeout(this.#timer);
    this.#index = index;
    const { before, after, move, sentence } = this.#steps[index];
    const isLast = index === this.#steps.length - 1;
    write("step-number", `${index + 1}/${this.#steps.length}`);
    byId("step-forward").ariaDisabled = String(isLast);
    this.#table.say(sentence);
    this.#show(before, { move });
    this.#timer = setTimeout(() => {
      this.#show(after, { cards: [parseMove(move).card] });
      sounds.place();
      const wait = READ_MS + sentence.length * READ_MS_PER_LETTER;
      if (goesOn && !isLast) this.#timer = setTimeout(() => this.#goTo(index + 1, true), wait);
    }, POINT_MS);
  }

  /** @param {Position} position @param {ExerciseTable["marks"]} marks */
  #show(position, marks) {
    this.#table.show(new Line(position, this.#table.line.hasFreeDraws), marks);
  }
}

/** A step for each card move or auto-complete, and one for any last draws. @param {string[]} moves */
export function stepsIn(moves) {
  const ends = [...moves.keys()].filter((at) => moves[at] !== "D" || at === moves.length - 1);
  return ends.map((end, index) => ({ moves: moves.slice((ends[index - 1] ?? -1) + 1, end + 1) }));
}

/** @param {string} move */
function sentenceOf(move) {
  const words = moveInWords(move);
  return gettext("%(statement)s.", { statement: words[0].toUpperCase() + words.slice(1) });
}
