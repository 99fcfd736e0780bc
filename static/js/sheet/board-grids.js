/** Shows a board outside the table, such as a replay's, as a grid of cells. */

import { COLUMNS, PILES, STOCK } from "../game/piles.js";
import { addressIn, codeOf, HEADINGS, LONGEST_COLUMN } from "./cells.js";
import { Grid } from "./grid.js";

/** The board's marks, and the class that each gives to a cell. */
const MARKS = Object.entries({
  hinted: "traced",
  "hinted-place": "traced-to",
  blamed: "blamed",
  named: "named",
});

/** Adds a grid to each board on the page, and keeps it in step with the cards. */
export function addGridsToBoards() {
  const watchedBoards = "body:not(.at-table) .board:not([role=application], :has(.grid))";
  for (const board of document.querySelectorAll(watchedBoards)) {
    const grid = new Grid();
    grid.element.classList.add("sheet-only");
    for (const [address, heading] of HEADINGS) grid.write(address, heading, "label");
    board.append(grid.element);
    const watched = { subtree: true, attributeFilter: ["data-pile", "data-card", "class"] };
    new MutationObserver((changes) => {
      if (changes.some(({ target }) => !grid.element.contains(target))) copy(board, grid);
    }).observe(board, watched);
    copy(board, grid);
  }
}

/** @param {Element} board @param {Grid} grid */
function copy(board, grid) {
  for (const pile of PILES) {
    const cards = [...board.querySelectorAll("div")]
      .filter(({ dataset }) => dataset.pile === pile)
      .sort((a, b) => Number(a.style.zIndex) - Number(b.style.zIndex));
    const isColumn = COLUMNS.includes(pile);
    for (let index = 0; index < (isColumn ? LONGEST_COLUMN : 1); index++) {
      const card = pile === STOCK ? undefined : cards.at(isColumn ? index : -1);
      const face = card?.dataset.card;
      const text = card ? codeOf(face) : isColumn ? "" : String(cards.length);
      const marked = isColumn ? card : cards.at(-1);
      const marks = MARKS.flatMap(([mark, name]) => (marked?.classList.contains(mark) ? name : []));
      const classes = [face ? `suit-${face[1]}` : "faint", ...marks];
      grid.write(addressIn(pile, index), text, classes.join(" "));
    }
  }
}
