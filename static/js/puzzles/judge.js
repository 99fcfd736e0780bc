/** Says at once whether a move keeps a puzzle's goal in reach, and if not, why. */

/** @import { Line } from "../exercise/line.js" */
/** @import { Puzzle } from "./types.js" */
import { gettext, ngettext } from "../lib/i18n.js";
import { findTurn, findWin } from "./search.js";

/** How many moves past the goal's it looks, to say how long a wrong way is. */
const DETOUR = 2;

/**
 * A move that the search cannot settle counts as right.
 * @param {Pick<Puzzle, "card_moves">} puzzle @param {Line} line After a card move.
 * @returns {string | null} Why it is wrong.
 */
export function faultOf({ card_moves: most }, { settled, cardMoves, hasTurned }) {
  if (most === null) {
    const isLost = findWin(settled).isHopeless;
    return isLost ? gettext("Not that: after it the game cannot be won.") : null;
  }
  const left = most - cardMoves;
  if (hasTurned || !findTurn(settled, left).isHopeless) return null;
  if (left === 0) return gettext("Not that: it is the last move, and it turns over no card.");
  const longer = findTurn(settled, left + DETOUR).moves?.filter((move) => move !== "D");
  if (longer) {
    const values = { count: cardMoves + longer.length, most };
    // Translators: The count is 3 or more.
    return gettext("Not that: that way takes %(count)s moves, not %(most)s.", values);
  }
  return ngettext(
    "Not that: after it no card turns over in %(count)s more move.",
    "Not that: after it no card turns over in %(count)s more moves.",
    left,
  );
}
