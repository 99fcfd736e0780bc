/** The watched tables in words. */

/** @import { Rules, ServerBoard } from "../game/types.js" */
/** @import { Piles, TableSeat } from "./types.js" */
import { nameOf } from "../game/cards.js";
import { FOUNDATIONS, PILES, STOCK } from "../game/piles.js";
import { rebuild } from "../game/reconcile.js";
import { pileInWords } from "../game/words.js";
import { gettext, pgettext } from "../lib/i18n.js";

/** Nothing, for a seat that is playing on. @param {Pick<TableSeat, "status" | "stuck">} seat */
export function seatStateInWords({ status, stuck }) {
  if (status === "won") return pgettext("racer's status", "All home");
  if (status === "lost") return pgettext("racer's status", "Stopped");
  return stuck ? pgettext("racer's status", "Stuck") : "";
}

/**
 * A line for each of a seat's own piles.
 * @param {ServerBoard} board @param {Rules} rules @param {boolean} isShared
 */
export function seatPilesInWords(board, rules, isShared) {
  const position = rebuild({ board, rules, recycles: 0 });
  const own = PILES.filter((pile) => !(isShared && FOUNDATIONS.includes(pile)));
  // A frame does not say how many refills are left, so an empty stock must not either.
  const isUnknown = board.stock === 0 && rules.max_recycles !== null;
  return own.map((pile) =>
    pile === STOCK && isUnknown ? gettext("The stock is empty.") : pileInWords(position, pile),
  );
}

/** @param {Piles} shared @param {number} index @param {string[]} names By seat. */
export function sharedPileInWords({ piles, pile_seats }, index, names) {
  const name = names[pile_seats[index].at(-1) ?? 0];
  // Translators: Spoken, as "Shared pile 2: 7 of hearts, from Ann".
  return gettext("Shared pile %(number)s: %(card)s, from %(name)s", {
    number: index + 1,
    card: nameOf(piles[index]),
    name,
  });
}
