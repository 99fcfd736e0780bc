/** Fetches the coach's analysis of a game, and puts it into words. */

import { moveInWords } from "../game/words.js";
import { percent } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { get } from "../net/api.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;
const CLEAN_PLAY = 90; // accuracy
const LATER_MOVES_NAMED = 3;

/**
 * @typedef {object} Mistake
 * @property {number} seq
 * @property {string} move
 * @property {string} better
 * @property {string[]} plan
 * @property {string} reason
 * @property {number} chance
 * @property {number} loss
 * @property {string} theme
 * @property {string} cause
 * @property {string[]} cards
 *
 * @typedef {object} Analysis
 * @property {number} accuracy
 * @property {{seq: number, chance: number}[]} chances
 * @property {Mistake[]} mistakes
 * @property {string} ending
 */

/** @param {string} id @returns {Promise<Analysis>} */
export async function fetchAnalysis(id) {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
    const answer = await get(`games/${id}/analysis/`);
    if (answer.ending) return answer;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** @param {Analysis} analysis */
export function endingInWords({ ending, mistakes, chances, accuracy }) {
  switch (ending) {
    case "won":
      return mistakes.length > 0
        ? gettext("Won, though the coach found better in places.")
        : gettext("Won, with no clear mistake.");
    case "mistake":
      return gettext("Not just bad luck: better play wins clearly more often.");
    case "gave_up":
      return gettext("It ended early: the coach still wins %(chance)s of games from there.", {
        chance: percent(chances[chances.length - 1].chance),
      });
    case "unwinnable":
      return mistakes.length > 0
        ? gettext(
            "No play could have won this deal, but nobody could see that. A mistake still counts: with the hidden cards in another order, it could have cost the game.",
          )
        : gettext("Bad luck: no play could have won this deal.");
    default:
      return accuracy < CLEAN_PLAY
        ? gettext("Partly bad luck: no one move was a clear mistake, but small losses added up.")
        : gettext("Bad luck: on the cards that could be seen, there was no clear mistake.");
  }
}

/** The player's move, and what it cost. @param {Mistake} mistake */
export function playedInWords({ seq, move, chance, loss }) {
  const values = { number: seq, before: percent(chance), after: percent(chance - loss) };
  if (move === "R") {
    return gettext(
      "Move %(number)s: giving up. The coach wins %(before)s of games from here.",
      values,
    );
  }
  // Translators: The move is named as "7 of hearts to column 3" or "turning the stock".
  return gettext(
    "Move %(number)s: %(move)s. The coach wins %(before)s of games before it, and %(after)s after it.",
    { ...values, move: moveInWords(move) },
  );
}

/** @param {Mistake} mistake */
export function betterInWords({ reason, plan }) {
  // Translators: The reason is one or more sentences, as "Move 4♣ onto 5♥. That turns over a card."
  const first = gettext("Better: %(reason)s", { reason });
  // The reason names the first card to move.
  const later = plan.filter((move) => move !== "D").slice(1);
  const next = later
    .slice(0, LATER_MOVES_NAMED)
    .map((move) => gettext("Then: %(move)s.", { move: moveInWords(move) }));
  return [first, ...next].join(" ");
}
