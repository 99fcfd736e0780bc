/** The game's gestures, except that a tap never picks between places that differ. */

/** @import { Actions } from "../board/pointer.js" */
/** @import { Card } from "../game/types.js" */
/** @import { ExerciseTable } from "./table.js" */
import { nameOf } from "../game/cards.js";
import { COLUMNS } from "../game/piles.js";
import { moveTo } from "../game/position.js";
import { pileName } from "../game/words.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { actionsFor } from "../table/actions.js";
import { announce, showRefusal, showToast } from "../table/notices.js";
import { distinctPlaces } from "./places.js";

/** @param {ExerciseTable} table @returns {Actions} */
export function exerciseActions(table) {
  const usual = actionsFor(
    () => table,
    () => null,
  );

  /** @param {Card} card @param {string[]} places */
  function ask(card, places) {
    table.selection.clear();
    table.selection.tap(table.position.find(card)?.pile, card);
    table.refresh();
    showToast(gettext("%(card)s: choose its place.", { card: nameOf(card) }));
    announce(places.map(pileName).join(pgettext("in a list", ", ")));
  }

  /** @param {Card} card @param {string} [pile] @returns {boolean} Whether the page gave a reason. */
  function explainRefusal(card, pile) {
    const reason = table.takesMoves && table.page.whyNot?.(card, pile);
    if (reason) showRefusal(reason);
    return Boolean(reason);
  }

  return {
    ...usual,
    misdrop: explainRefusal,
    isAmbiguous: (card) => distinctPlaces(table.position, card).length > 1,

    put(card, pile) {
      if (table.line.after(moveTo(card, pile)) || !explainRefusal(card, pile))
        usual.put(card, pile);
    },

    playBest(card, toColumn) {
      if (!table.takesMoves) return false;
      if (!table.position.find(card) && table.drawTo(card)) return true; // typed in the sheet
      const places = distinctPlaces(table.position, card);
      if (places.length === 0 && explainRefusal(card)) return false;
      const choices = toColumn ? places.filter((pile) => COLUMNS.includes(pile)) : places;
      if (choices.length < 2) return usual.playBest(card, toColumn);
      ask(card, places);
      return true;
    },
  };
}
