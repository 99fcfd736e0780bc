/** What a hint shows at each step of the way to its card. */

/** @import { Step } from "../game/advice.js" */
/** @import { Card } from "../game/types.js" */
import { labelOf, seenStockItems } from "../board/seen-stock.js";
import { parseMove } from "../game/position.js";
import { moveInWords } from "../game/words.js";
import { make } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @param {Step} step */
export function whatIsLeft({ draws, goal }) {
  if (!goal) return ngettext("Draw once more.", "Draw %(count)s more times.", draws);
  if (draws === 0) return gettext("Here it is: %(move)s.", { move: moveInWords(goal) });
  const to = { card: labelOf(parseMove(goal).card) };
  return ngettext(
    "Draw once more, to %(card)s.",
    "Draw %(count)s more times, to %(card)s.",
    draws,
    to,
  );
}

/**
 * Nothing until a card has been seen. The unseen ones, always the last, are only counted.
 * @param {Step} step @param {Card[]} marked
 */
export function seenStock({ seen: { waste, stock } }, marked) {
  const known = stock.filter(Boolean);
  const unseen = stock.length - known.length;
  const items = seenStockItems({ waste, stock: known }, marked);
  if (items.length === 0) return [];
  const list = make("ol", "remembered", ...items);
  if (unseen > 0) list.append(make("li", "more", `+${unseen}`));
  list.ariaLabel = gettext("The waste and the stock, as far as you have seen them");
  // It is there to be looked up, and too long to be read out after each draw.
  list.setAttribute("aria-live", "off");
  return [list];
}
