/** The heading of a puzzle, or of a lesson's position. */

import { gettext, ngettext } from "../lib/i18n.js";

/** @param {{card_moves: number | null}} exercise */
export function goalOf({ card_moves: count }) {
  if (count === null) return gettext("Win from here");
  return ngettext(
    "Turn over a card in %(count)s move",
    "Turn over a card in %(count)s moves",
    count,
  );
}
