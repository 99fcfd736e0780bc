/** The sign on the empty stock: what a recycle costs and how many are left. */

/** @import { Position } from "../game/position.js" */
/** @import { Game } from "../game/types.js" */
import { STOCK, WASTE } from "../game/piles.js";
import { make } from "../lib/dom.js";
import { formatScore } from "../lib/format.js";
import { ngettext, pgettext } from "../lib/i18n.js";

const ARROW = "M19.5 12a7.5 7.5 0 1 1-2.6-5.7M17.5 2.5v4.2h-4.2";
const STOP = "M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM8 12h8";

/** None at a shared table, where points decide nothing. @param {Game} game */
export const recycleCostOf = ({ kind, next_recycle }) => (kind === "shared" ? null : next_recycle);

/**
 * @param {HTMLElement} slot
 * @param {Position} position
 * @param {number | null} cost What the next recycle scores; null where there is no score.
 */
export function showStockSign(slot, { piles, recyclesLeft, rules }, cost) {
  const spent = piles[STOCK].length + piles[WASTE].length === 0;
  // Translators: The count is of recycles. It must fit on a card.
  const limit = ngettext("%(count)s left", "%(count)s left", recyclesLeft);
  const left = Number.isFinite(recyclesLeft) ? limit : "";
  const free = cost === null ? "" : pgettext("a recycle costs nothing", "Free");
  const price = cost ? formatScore(cost, rules) : free;
  const lines =
    recyclesLeft === 0 ? [pgettext("recycles", "No more")] : [price, left].filter(Boolean);
  const sign = spent ? "" : recyclesLeft === 0 ? "stop" : "recycle";
  if (slot.dataset.sign === sign && slot.textContent === lines.join("")) return;
  slot.dataset.sign = sign;
  const path = sign === "stop" ? STOP : ARROW;
  slot.innerHTML = sign && `<svg class="icon" viewBox="0 0 24 24"><path d="${path}"/></svg>`;
  if (sign) slot.append(...lines.map((line) => make("span", "", line)));
}
