/** What a shared table tells its player. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
/** @import { TableSeat } from "../watch/types.js" */
import { nameOf } from "../game/cards.js";
import { FOUNDATIONS } from "../game/piles.js";
import { asSentences, pileInWords } from "../game/words.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { seatStateInWords } from "../watch/words.js";
import { cardsThatFit } from "./finishing.js";

/** The counts of cards home at which another's progress is spoken. */
const MILESTONES = [13, 26, 39, 48];

/** @param {Card} card @param {string} name */
export const beatenInWords = (card, name) =>
  gettext("%(name)s got there first with the %(card)s.", { name, card: nameOf(card) });

/** @param {number} count */
export const takenBackInWords = (count) =>
  ngettext(
    "%(count)s later move of yours went back too.",
    "%(count)s later moves of yours went back too.",
    count,
  );

/** @param {boolean} isTeam */
export const stopQuestion = (isTeam) =>
  isTeam
    ? gettext("Stop playing? The team cannot win without your cards, and you cannot come back.")
    : gettext("Stop playing? Your cards home still count, but you cannot come back.");

/** Everyone's progress, and then the piles. @param {TableSeat[]} seats @param {Position} position */
export const tableInWords = (seats, position) =>
  asSentences([
    ...seats.flatMap((seat) => [progressInWords(seat), seatStateInWords(seat)].filter(Boolean)),
    ...FOUNDATIONS.map((suit) => pileInWords(position, suit)),
  ]);

/**
 * What is worth speaking of the others' moves: a card of the player's that they have made a place
 * for, and a milestone. Every card would drown the player's own moves.
 * @param {{seats: TableSeat[], position: Position}} before
 * @param {{seats: TableSeat[], position: Position}} after
 * @param {number} own The player's seat.
 */
export function newsInWords(before, after, own) {
  const fitted = cardsThatFit(before.position);
  const opened = cardsThatFit(after.position)
    .filter((card) => !fitted.includes(card))
    .map((card) => gettext("Your %(card)s can go home", { card: nameOf(card) }));
  const advanced = after.seats.filter(
    ({ home }, seat) =>
      seat !== own && MILESTONES.some((count) => before.seats[seat].home < count && count <= home),
  );
  return asSentences([...opened, ...advanced.map(progressInWords)]);
}

/** @param {TableSeat} seat */
const progressInWords = ({ name, home }) =>
  ngettext("%(name)s has %(count)s card home", "%(name)s has %(count)s cards home", home, { name });
