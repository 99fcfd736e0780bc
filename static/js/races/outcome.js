/** In words: who won a room's game and why it ended. */

/** @import { Race } from "./types.js" */
import { CARDS } from "../game/cards.js";
import { gettext, pgettext } from "../lib/i18n.js";

const DECK = CARDS.length;

/** @param {Race} race One that has finished. */
export function outcomeTitle({ format, players, seat }) {
  if (format === "team")
    return players.every(({ home }) => home === DECK)
      ? gettext("The team wins!")
      : gettext("The team did not make it");
  const winners = players.filter(({ rank }) => rank === 1);
  if (winners.length > 1) return pgettext("race result", "A tie");
  if (winners[0].seat !== seat) return gettext("%(name)s wins", { name: winners[0].name });
  return format === "race" ? gettext("You won the race!") : gettext("You won the game!");
}

/** Why a game with shared foundations ended. @param {Race} race */
export function whyItEnded({ format, players, out_of_time }) {
  if (format === "race") return "";
  const why = out_of_time
    ? gettext("Time ran out.")
    : gettext("Everyone was out of moves, or had stopped or left.");
  if (format === "double") {
    const first = players.find(({ home }) => home === DECK);
    if (first) return gettext("%(name)s sent all 52 cards home.", { name: first.name });
    return `${why} ${gettext("The most cards home wins.")}`;
  }
  const home = players.reduce((sum, racer) => sum + racer.home, 0);
  const total = DECK * players.length;
  if (home === total) return gettext("Every card is home.");
  return `${why} ${gettext("Cards home: %(home)s of %(total)s.", { home, total })}`;
}
