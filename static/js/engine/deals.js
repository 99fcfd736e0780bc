/** Our numbered deals, as in games/engine/deals.py. It needs HTTPS, as a service worker does. */

import { CARDS } from "../game/cards.js";
import { sha256 } from "../lib/digest.js";

export const LAST_DEAL_NUMBER = 2 ** 31 - 1;

/** The cards in the order of SHA-256 of "deal NUMBER CARD". @param {number} number */
export async function numbered(number) {
  const keyed = CARDS.map(async (card) => (await sha256(`deal ${number} ${card}`)) + card);
  return (await Promise.all(keyed)).sort().map((key) => key.slice(-2));
}
