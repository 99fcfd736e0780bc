/** Turns a request for a new game, as the server would get it, into an offline game's record. */

/** @import { Rules } from "../game/types.js" */
/** @import { GameRecord } from "./saved-games.js" */
/** @import { Supply } from "./winnable-deals.js" */
import { LAST_DEAL_NUMBER, numbered } from "../engine/deals.js";
import { gettext } from "../lib/i18n.js";
import { ApiError } from "../net/api.js";
import { usualLimit } from "../table/options.js";
import { currentOwner } from "./owner.js";
import { takeWinnable } from "./winnable-deals.js";

/**
 * @param {Record<string, any>} request @param {Supply} supply
 * @returns {Promise<GameRecord>}
 */
export async function newRecord(request, supply) {
  const { draw, scoring, max_recycles = usualLimit(request) } = request;
  const rules = { draw, scoring, max_recycles };
  const number = numberFor(request, rules, supply);
  const [id, deck] = [crypto.randomUUID(), await numbered(number)];
  return { id, ...currentOwner(), number, deck, rules, log: [], playedAt: 0, isOver: false };
}

/** @param {Record<string, any>} request @param {Rules} rules @param {Supply} supply */
function numberFor({ deal, difficulty, number }, rules, supply) {
  if (deal === "random") return 1 + Math.floor(Math.random() * LAST_DEAL_NUMBER);
  if (deal === "winnable") {
    const found = takeWinnable(supply, rules, difficulty ?? "easy");
    if (found) return found;
    const message = gettext("No offline deal is sure to be winnable with so few recycles.");
    throw new ApiError("unavailable", message);
  }
  if (number >= 1 && number <= LAST_DEAL_NUMBER) return Number(number);
  const message = gettext("Type a whole number, from 1 to %(last)s.", { last: LAST_DEAL_NUMBER });
  throw new ApiError("malformed", message);
}
