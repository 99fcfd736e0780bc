/** Our numbered deals, as in games/engine/deals.py. It needs HTTPS, as a service worker does. */

import { RANKS, SUITS } from "../game/cards.js";

export const LAST_DEAL_NUMBER = 2 ** 31 - 1;

/** The cards in the order of SHA-256 of "deal NUMBER CARD". @param {number} number */
export async function numbered(number) {
  const cards = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const keyed = cards.map(async (card) => (await sha256(`deal ${number} ${card}`)) + card);
  return (await Promise.all(keyed)).sort().map((key) => key.slice(-2));
}

/** @param {string} text */
async function sha256(text) {
  return inHex(
    new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))),
  );
}

/** @param {Uint8Array} bytes */
const inHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
