/** Deals an offline game, from the same request that the server would get. */

/** @import { Rules } from "../game/types.js" */
/** @import { SavedGame } from "./saved-games.js" */
/** @import { WinnableDeals } from "./winnable-deals.js" */
import { LAST_DEAL_NUMBER, numbered } from "../engine/deals.js";
import { gettext } from "../lib/i18n.js";
import { ApiError } from "../net/api.js";
import { usualLimit } from "../table/options.js";
import { currentOwner } from "./owner.js";
import { takeWinnable } from "./winnable-deals.js";

/**
 * @param {Record<string, any>} request @param {WinnableDeals} deals
 * @returns {Promise<SavedGame>}
 */
export async function dealGame(request, deals) {
  const { draw, scoring, max_recycles = usualLimit(request) } = request;
  const rules = { draw, scoring, max_recycles };
  const number = numberFor(request, rules, deals);
  const [id, deck] = [crypto.randomUUID(), await numbered(number)];
  return { id, ...currentOwner(), number, deck, rules, log: [], playedAt: 0, isOver: false };
}

/** @param {Record<string, any>} request @param {Rules} rules @param {WinnableDeals} deals */
function numberFor({ deal, difficulty, number }, rules, deals) {
  if (deal === "random") return 1 + Math.floor(Math.random() * LAST_DEAL_NUMBER);
  if (deal === "winnable") {
    const found = takeWinnable(deals, rules, difficulty ?? "easy");
    if (found) return found;
    const message = gettext(
      "No offline deal is sure to be winnable with so few refills of the stock.",
    );
    throw new ApiError("unavailable", message);
  }
  if (number >= 1 && number <= LAST_DEAL_NUMBER) return Number(number);
  const message = gettext("Type a whole number, from 1 to %(last)s.", { last: LAST_DEAL_NUMBER });
  throw new ApiError("malformed", message);
}
