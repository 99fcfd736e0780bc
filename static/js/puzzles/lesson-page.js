/** A lesson: a few exercises in turn. The address names the current one, so a reload keeps it. */

/** @import { Line } from "../exercise/line.js" */
/** @import { Exercise } from "./lesson-judge.js" */
import { positionOf } from "../exercise/setup.js";
import { ExerciseTable } from "../exercise/table.js";
import { showTrophies } from "../exercise/trophies.js";
import { nameOf } from "../game/cards.js";
import { COLUMNS } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { moveInWords } from "../game/words.js";
import { byId, pageData, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { setPreferences } from "../settings/preferences.js";
import { goalOf } from "./goal.js";
import { judge, nextCardMove } from "./lesson-judge.js";
import { markLessonDone } from "./lessons-done.js";
import { whyRefused } from "./refusals.js";

/** @type {{slug: string, is_done: boolean, exercises: Exercise[]}} */
const { slug, is_done, exercises } = pageData("lesson-page");
let index = 0;
let exercise = exercises[0];

const table = new ExerciseTable({
  onMove,
  // A tap on a card that is bound for its foundation is a try at that.
  whyNot: (card, pile) =>
    whyRefused(table.position, card, pile ?? (isBoundForHome(card) ? card[1] : undefined)),
});

/** @param {string} card */
const isBoundForHome = (card) => exercise.solution.includes(`${card}>F`);

/** @param {number} wanted */
function open(wanted) {
  index = exercises[wanted] ? wanted : 0;
  exercise = exercises[index];
  history.replaceState(null, "", index ? `#${index + 1}` : location.pathname);
  table.open(positionOf(exercise), exercise.stock_row);
  write("goal", exercise.goal || goalOf(exercise));
  showSteps(index);
  showPanel("while-playing");
  table.say(exercise.task);
  table.show(table.line, exercise.is_guided ? guidance(table.line) : {});
}

/** @param {Line} line @param {string} move */
function onMove(line, move) {
  const verdict = judge(exercise, line);
  if (verdict === "met") return finishExercise();
  if (verdict === "wrong") {
    table.say(whyWrong(line, move), "wrong");
    return table.reject(move, exercise.is_guided && line.earlier ? hintFor(line.earlier) : {});
  }
  if (exercise.is_guided) table.marks = guidance(line);
  if (move.includes(">") && !exercise.is_guided) table.say(gettext("Right so far."), "go_on");
  else if (byId("mark").className === "wrong" || move === "U") table.say(exercise.task);
}

/** @param {Line} line @param {string} move */
function whyWrong(line, move) {
  const reason =
    (line.earlier?.cardMoves === 0 && exercise.traps[move]) ||
    (exercise.aim === "turn"
      ? gettext("That is allowed, but then no card can be turned over in time.")
      : gettext("That is allowed, but it is not what this step asks for."));
  return `${reason} ${gettext("Try another move.")}`;
}

/** Marks for the next move: the stock and its card, if that is yet to be drawn. @param {Line} line */
function hintFor(line) {
  const move = nextCardMove(exercise, line) ?? "";
  const { card } = parseMove(move);
  return line.position.find(card) ? { move, cards: [] } : { move: "D", cards: [card] };
}

/** The hint, and at the start the cards in the columns that the words name, unless to move one is a trap. @param {Line} line */
function guidance(line) {
  const { move, cards } = hintFor(line);
  const named = exercise.named.filter(
    (card) =>
      line.cardMoves === 0 &&
      ![move, ...Object.keys(exercise.traps)].some((each) => each.startsWith(card)) &&
      COLUMNS.includes(line.position.find(card)?.pile ?? ""),
  );
  return { move, cards: [...cards, ...named] };
}

function showMove() {
  if (!table.takesMoves) return;
  const hint = hintFor(table.line);
  const [card] = hint.cards;
  table.show(table.line, hint);
  table.say(
    card
      ? gettext("Draw until this card is on top: %(card)s.", { card: nameOf(card) })
      : gettext("Hint: %(move)s.", { move: moveInWords(hint.move) }),
  );
}

async function finishExercise() {
  const isLast = index === exercises.length - 1;
  const verdict = isLast ? gettext("Lesson done!") : gettext("Well done!");
  table.isLocked = true;
  table.say(`${verdict} ${exercise.praise}`.trim(), "right");
  showSteps(index + 1);
  showPanel(isLast ? "when-done" : "when-met");
  // Later, since the key that made the move goes on to put the focus on the cards.
  queueMicrotask(() => byId(isLast ? "go-on" : "next").focus());
  if (!isLast) return;
  setPreferences({ welcomed: true }); // the table's own introduction would only repeat the lessons
  if (!is_done && (await markLessonDone(slug))) showTrophies();
}

/** @param {number} met How many exercises are behind the player. */
function showSteps(met) {
  const steps = byId("lesson-steps");
  const values = { number: index + 1, count: exercises.length };
  steps.ariaLabel = gettext("Step %(number)s of %(count)s", values);
  for (const [each, step] of [...steps.children].entries())
    step.className = each < met ? "met" : each === index ? "current" : "";
}

/** @param {string} shown */
function showPanel(shown) {
  for (const id of ["while-playing", "when-met", "when-done"]) byId(id).hidden = id !== shown;
}

const openAddressed = () => open(Number(location.hash.slice(1)) - 1);

byId("restart").addEventListener("click", () => open(index));
byId("show-move").addEventListener("click", showMove);
byId("next").addEventListener("click", ({ detail }) => {
  open(index + 1);
  table.showCursor(detail === 0); // for a keyboard, since the button has gone
});
addEventListener("hashchange", openAddressed);
openAddressed();
