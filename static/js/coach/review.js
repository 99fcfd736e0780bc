/** Puts the solver's review into words. */

/** @import { ReplayFrame } from "../replay/timeline.js" */
/** @import { Analysis } from "./analysis.js" */
import { moveInWords } from "../game/words.js";
import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Review
 * @property {string} verdict
 * @property {number | null} lost_at
 * @property {boolean} sure
 * @property {{seq: number, line: string[]} | null} last_winnable
 */

/** @param {Review} review @param {ReplayFrame[]} frames */
export function summarise({ verdict, lost_at, sure, last_winnable }, frames) {
  if (verdict === "unwinnable")
    return gettext("This deal could not be won, however it was played.");
  if (!last_winnable) return gettext("The solver could not decide whether this deal can be won.");
  if (last_winnable.line.length === 0) return gettext("This deal could be won, and it was.");
  if (lost_at) {
    // Translators: The move is named as "7 of hearts to column 3" or "turning the stock".
    return gettext("This deal could be won until move %(number)s gave it away: %(move)s.", {
      number: lost_at,
      move: moveInWords(frames[lost_at].move),
    });
  }
  if (sure) return gettext("This game could still be won when it ended.");
  if (!last_winnable.seq) {
    return gettext(
      "This deal could be won from the start. The solver could not decide where the win was lost.",
    );
  }
  return gettext(
    "This deal could be won after move %(number)s. The solver could not decide where the win was lost.",
    { number: last_winnable.seq },
  );
}

/**
 * The solver and the coach see different cards, so they can blame different moves. This says how
 * both are right, or nothing if they agree.
 * @param {Review} review @param {Analysis} analysis
 */
export function reconcile({ lost_at }, { mistakes, chances }) {
  if (!lost_at) return "";
  const isJudged = lost_at > chances[0].seq; // a copied move is not
  const notes = [
    isJudged &&
      mistakes.every(({ seq }) => seq !== lost_at) &&
      gettext("That is hindsight: on the cards that could be seen, it was no clear mistake."),
    mistakes.some(({ seq }) => seq > lost_at) &&
      gettext("Nobody could see that the win was gone, so later mistakes still count."),
  ];
  return notes.filter(Boolean).join(" ");
}

/**
 * Says where the solver's line starts, or why there is none.
 * @param {Review} review @param {ReplayFrame[]} frames The last is the move that ended the game.
 */
export function introduceLine(review, frames) {
  const { seq = 0, line = [] } = review.last_winnable ?? {};
  if (line.length === 0) return summarise(review, frames);
  if (seq === 0) return gettext("Here is how it is won, from the deal.");
  if (seq === frames.length - 2)
    return gettext("Here is how it is won, from where the game ended.");
  const move = { number: seq };
  return review.sure
    ? gettext("Here is how it is won, from after move %(number)s: the last chance to win.", move)
    : gettext(
        "Here is how it is won, from after move %(number)s. The solver is unsure after that.",
        move,
      );
}
