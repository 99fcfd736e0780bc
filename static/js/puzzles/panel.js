/** The words and buttons around a puzzle's cards. */

/** @import { Line } from "../exercise/line.js" */
/** @import { Sitting } from "./sitting.js" */
/** @import { Answer, Puzzle } from "./types.js" */
import { byId, make, makeLink, pageData, write } from "../lib/dom.js";
import { rating, signed } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { goalOf } from "./goal.js";

/** @type {Record<string, {name: string, tip: string}>} */
const THEMES = pageData("puzzle-themes");

/** @param {Puzzle} puzzle */
export function adviceOn({ goal, board, streak }) {
  let task =
    goal === "win"
      ? gettext("Playing each card as it comes up loses.")
      : gettext("Uncover any card that is face down.");
  if (streak?.length === 0) task = gettext("The first miss ends the streak.");
  const stock = gettext("Draws are free: tap a marked card to draw to it.");
  return board.stock.length + board.waste.length > 0 ? `${task} ${stock}` : task;
}

/** Whether the page's address stands for a run of puzzles, with another to come. @param {Puzzle} puzzle */
export const hasNext = ({ way, left = 0 }) =>
  way === "next" || way === "streak" || (way === "retry" && left > 1);

/** @param {Sitting} sitting @param {Line} line @param {boolean} isWatching The solution. */
export function showPanel(sitting, line, isWatching) {
  const { puzzle, attempt, answer, isMissed, isOver } = sitting;
  write("goal", goalOf(puzzle));
  write("facts", factsOf(sitting, line).join(" · "));
  byId("moves-left").hidden = puzzle.card_moves === null || isWatching || line.hasTurned;
  const left = (puzzle.card_moves ?? 0) - line.cardMoves;
  write("moves-left-count", String(left));
  // Translators: It stands under a number, in little room.
  write("moves-left-label", ngettext("move left", "moves left", left));

  write("note", noteOn(sitting) ?? "");
  showOutcome(answer ? outcomeOf(answer, Boolean(isOver)) : []);
  if (line.hasTurned || line.isWon) byId("newcomer").hidden = true;

  byId("solution").hidden = isWatching;
  write("solution", attempt ? pgettext("puzzle", "Solution") : gettext("Show the solution"));
  byId("again").hidden = !isWatching;
  // It takes the place of Share, since a small phone has no room for both.
  const canUndo = line.cardMoves > 0 && !isWatching && !line.hasTurned && !line.isWon;
  byId("undo").hidden = !canUndo;
  byId("share").hidden = canUndo;
  byId("next").hidden = !attempt || !hasNext(puzzle);
  byId("more-puzzles").hidden = !attempt || hasNext(puzzle);
  const isNewStreak = puzzle.way === "streak" && isMissed && !wasClosed(sitting);
  write("next", isNewStreak ? gettext("New streak") : pgettext("puzzle", "Next"));
  for (const id of ["next", "more-puzzles"]) byId(id).classList.toggle("primary", Boolean(isOver));
}

/** Whether it stopped waiting for this player, as when another device played it. @param {Sitting} sitting */
const wasClosed = ({ puzzle, answer }) =>
  Boolean((puzzle.rated && answer?.rated === false) || (puzzle.streak && answer?.streak === null));

/** @param {Sitting} sitting */
function noteOn(sitting) {
  if (wasClosed(sitting))
    return gettext("This try does not count. The puzzle was played or withdrawn meanwhile.");
  return sitting.attempt ? sitting.answer?.note : sitting.puzzle.note;
}

/** @param {Sitting} sitting @param {Line} line */
function factsOf({ puzzle, answer, attempt }, { position }) {
  const { recyclesLeft, rules } = position;
  const facts = [wayOf(puzzle, answer), gettext("Draw %(draw)s", { draw: rules.draw })];
  if (recyclesLeft === 0) facts.push(gettext("No recycles left"));
  else if (Number.isFinite(recyclesLeft))
    facts.push(ngettext("%(count)s recycle left", "%(count)s recycles left", recyclesLeft));
  if (puzzle.way === "next" && !puzzle.rated && !attempt) facts.push(pgettext("puzzle", "Unrated"));
  return facts.filter(Boolean);
}

/** @param {Puzzle} puzzle @param {Answer | undefined} answer */
function wayOf({ way, theme, streak, left = 1, solved }, answer) {
  if (streak && answer?.streak !== null)
    return gettext("Streak %(length)s, best %(best)s", { ...(answer?.streak ?? streak) });
  if (way === "daily")
    return solved ? gettext("Today's puzzle, solved") : gettext("Today's puzzle");
  if (way === "retry") return gettext("Missed before, %(count)s to go", { count: left });
  return theme ? THEMES[theme]?.name : "";
}

/**
 * The themes wait until the puzzle is over, since they hint at its solution.
 * @param {Answer} answer @param {boolean} withThemes
 */
function outcomeOf(answer, withThemes) {
  const { streak, change = 0, provisional = false, puzzle_rating: level, themes = [] } = answer;
  const parts = [];
  if (streak?.over) {
    const end = gettext("Your streak ends at %(length)s.", { length: streak.length });
    parts.push(make("b", "", end));
  }
  if (answer.rated && answer.rating !== undefined) {
    const own = gettext("Your rating: %(rating)s", { rating: rating(answer.rating, provisional) });
    parts.push(make("b", "", own, " ", make("span", change < 0 ? "drop" : "gain", signed(change))));
  }
  if (level) parts.push(make("span", "", gettext("This puzzle: %(rating)s", { rating: level })));
  return [...parts, ...(withThemes ? themes.filter((each) => each in THEMES).map(linkTo) : [])];
}

/** @param {string} theme */
function linkTo(theme) {
  const { name, tip } = THEMES[theme];
  const link = makeLink(`${byId("more-puzzles", HTMLAnchorElement).pathname}?theme=${theme}`, name);
  return Object.assign(link, { title: tip });
}

/** As it was given, since the sheet rewords the text on the page. */
let outcomeShown = "";

/** A live region, so it changes only with its words. @param {HTMLElement[]} parts */
function showOutcome(parts) {
  const words = parts.map(({ textContent }) => textContent).join();
  if (words !== outcomeShown)
    byId("outcome").replaceChildren(...parts.flatMap((part) => [part, " "]));
  outcomeShown = words;
}
