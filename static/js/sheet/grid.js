/** A spreadsheet's grid: column letters, row numbers and cells. */

import { make } from "../lib/dom.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ROWS = 48;

export class Grid {
  /** @type {Map<string, HTMLTableCellElement>} By address, as in "B2". */
  cells = new Map();
  element = make("table", "grid");

  constructor() {
    const head = this.element.createTHead().insertRow();
    head.append(make("td"), ...[...LETTERS].map((letter) => make("th", "", letter)));
    const body = this.element.createTBody();
    for (let number = 1; number <= ROWS; number++) {
      const row = body.insertRow();
      row.append(make("th", "", String(number)));
      for (const letter of LETTERS) this.cells.set(letter + number, row.insertCell());
    }
  }

  /** @param {string} address @param {string} text */
  write(address, text, className = "") {
    const cell = /** @type {HTMLTableCellElement} */ (this.cells.get(address));
    if (cell.textContent !== text) cell.textContent = text;
    if (cell.className !== className) cell.className = className;
    return cell;
  }
}

/** @param {number} column Counted from 0. @param {number} row */
export const addressOf = (column, row) => LETTERS[column] + row;
