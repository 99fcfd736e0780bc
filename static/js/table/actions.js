/** Turns a tap, a drag or a key into a move, with its sound and any refusal. */

/** @import { Actions } from "../board/pointer.js" */
/** @import { Position } from "../game/position.js" */
import { nameOf } from "../game/cards.js";
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";
import { moveTo, parseMove } from "../game/position.js";
import { gettext } from "../lib/i18n.js";
import { preferences } from "../settings/preferences.js";
import { sounds } from "../settings/sound.js";
import { inSheet } from "../settings/view.js";
import { announce, showRefusal, showToast } from "./notices.js";

/**
 * @typedef {object} Playable A live game, or an exercise.
 * @property {Position} position
 * @property {boolean} takesMoves
 * @property {boolean} [awaitsWaste]
 * @property {(move: string) => boolean} play
 * @property {(card: string, isAimed: boolean) => boolean} [refuseIfBeaten] If another player has
 *   taken its place on a shared pile.
 */

/**
 * @param {() => Playable | undefined} current The game on the table.
 * @param {() => string | null} hinted The move that a hint points at.
 * @returns {Actions}
 */
export function actionsFor(current, hinted) {
  const playing = () => (current()?.takesMoves ? current() : undefined);

  /** @type {Actions} */
  const actions = {
    canLift: (card) => Boolean(playing()?.position.find(card)),
    targets: (card) => playing()?.position.targets(card) ?? [],

    choose: (card) => announce(gettext("%(card)s: choose its place.", { card: nameOf(card) })),

    misdrop(card, pile) {
      if (FOUNDATIONS.includes(pile)) playing()?.refuseIfBeaten?.(card, true);
    },

    draw() {
      const live = playing();
      if (!live) return;
      if (live.awaitsWaste) return sounds.refuse();
      const { piles } = live.position;
      if (!live.play("D")) {
        sounds.refuse();
        if (piles[WASTE].length > 0) showToast(gettext("The stock cannot be refilled again."));
        return;
      }
      if (piles[STOCK].length === 0 && preferences.oneGestureRecycle) live.play("D");
      sounds.draw();
    },

    put(card, pile) {
      const live = playing();
      if (!live) return;
      if (FOUNDATIONS.includes(pile) && live.refuseIfBeaten?.(card, true)) return;
      if (!live.play(moveTo(card, pile))) {
        const values = { card: nameOf(card), number: pile };
        return showRefusal(
          FOUNDATIONS.includes(pile)
            ? gettext("The %(card)s cannot go to its foundation.", values)
            : gettext("The %(card)s cannot go to column %(number)s.", values),
          moveTo(card, pile),
        );
      }
      if (FOUNDATIONS.includes(pile)) sounds.home(live.position.home);
      else sounds.place();
    },

    playBest(card, toColumn) {
      if (!toColumn && playing()?.refuseIfBeaten?.(card, false)) return false;
      const from = playing()?.position.find(card);
      const targets = actions.targets(card);
      // A King that starts a column gains nothing by moving to another, so a tap leaves it.
      const settled = card[0] === "K" && from?.index === 0 && COLUMNS.includes(from.pile);
      const column = targets.find((pile) => COLUMNS.includes(pile));
      const foundation = targets.find((pile) => FOUNDATIONS.includes(pile));
      const hint = parseMove(hinted() ?? "");
      const best = toColumn ? (column ?? foundation) : (foundation ?? (settled ? null : column));
      const target = hint.card === card && !toColumn ? hint.target : best;
      if (target) {
        actions.put(card, target);
      } else if (playing()) {
        sounds.refuse();
        // Translators: The card is any of the 52, so leave out an article that must agree with it.
        const message = gettext("The %(card)s has nowhere to go.", { card: nameOf(card) });
        if (inSheet()) showToast(message, card);
        else announce(message); // on the felt, the card shakes instead
      }
      return Boolean(target);
    },
  };
  return actions;
}
