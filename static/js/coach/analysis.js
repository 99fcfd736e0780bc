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
      return gettext("Not just bad luck: better play had a clearly better chance.");
    case "gave_up":
      return gettext("When the game ended, the chance was still %(chance)s.", {
        chance: percent(chances[chances.length - 1].chance),
      });
    case "unwinnable":
      return gettext("Bad luck: no play could have won this deal.");
    default:
      return accuracy < CLEAN_PLAY
        ? gettext("Partly bad luck: no one move was a clear mistake, but small losses added up.")
        : gettext("Bad luck: on the cards that could be seen, there was no clear mistake.");
  }
}

/** @param {Mistake} mistake */
export const mistakeInWords = ({ seq, move }) =>
  // Translators: The move is named as "7 of hearts to column 3" or "turning the stock".
  gettext("Move %(number)s: %(move)s", { number: seq, move: moveInWords(move) });

/** @param {Mistake} mistake */
export const lossInWords = ({ chance, loss }) =>
  gettext("The chance fell from %(before)s to %(after)s.", {
    before: percent(chance),
    after: percent(chance - loss),
  });

/** @param {Mistake} mistake */
export function betterInWords({ better, reason, plan }) {
  // Translators: The reason is a sentence, as "Moving 7♥ turns over a card in column 3."
  const first = gettext("Better: %(move)s. %(reason)s", { move: moveInWords(better), reason });
  // The first move may be routine, and the point of the plan come later.
  const later = plan.slice(1).filter((move) => move !== "D");
  const next = later
    .slice(0, LATER_MOVES_NAMED)
    .map((move) => gettext("Then: %(move)s.", { move: moveInWords(move) }));
  return [first, ...next].join(" ");
}
