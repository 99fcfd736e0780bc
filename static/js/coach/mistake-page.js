/** Practice: the position before one of the player's own mistakes, to be played again. */

/** @import { Line } from "../exercise/line.js" */
/** @import { Replay } from "../game/types.js" */
/** @import { Mistake } from "./analysis.js" */
import { ExerciseTable } from "../exercise/table.js";
import { stepsIn } from "../exercise/walkthrough.js";
import { tryRequest } from "../forms/requests.js";
import { PILES, WASTE } from "../game/piles.js";
import { moveTo } from "../game/position.js";
import { moveInWords } from "../game/words.js";
import { byId, makeButton, pageData, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { post } from "../net/api.js";
import { framesOf } from "../replay/timeline.js";
import { showLesson } from "./lesson.js";
import { causesOf, showSeenStock } from "./marks.js";

/** @type {Replay} */
const replay = pageData("replay");
/** @type {Mistake} */
const mistake = pageData("mistake");
/** @type {Set<string>} The stock and waste cards that the player had seen. */
const seen = new Set(pageData("seen"));
const start = framesOf(replay)[mistake.seq - 1].position;
const table = new ExerciseTable({ onMove: check, onShow: showBesideCards });

/** One try at the position. Starting again makes a new one, so a late answer changes nothing. */
let trial = { requests: 0 };
/** Before a first try, the cause would give the answer away. */
let isExplained = false;

/**
 * A move that shows no new card is made at once, and checked in the background. A new card stays
 * hidden until the server accepts the answer, since otherwise the player tries again.
 * @param {Line} line @param {string} move
 */
async function check(line, move) {
  const own = trial;
  const number = ++own.requests;
  const isLatest = () => own === trial && number === own.requests;
  if (move === "U") return showVerdict("", "");
  if (line.earlier && showsNewCard(line)) {
    table.isLocked = true;
    table.show(line.earlier);
  }
  showVerdict("", gettext("Checking…"));
  await tryRequest(
    async () => {
      const route = `games/${replay.id}/mistakes/${mistake.seq}/`;
      const { mark } = await post(route, { moves: line.moves });
      // Moves made since a wrong one do not mend it.
      if (mark === "wrong" && own === trial) return showWrong(line.moves);
      if (!isLatest()) return;
      table.isLocked = mark !== "go_on";
      if (!table.isLocked) {
        return showVerdict(mark, gettext("Good so far. Play on until a new card shows."));
      }
      table.show(line);
      showVerdict(mark, gettext("Right! That wins more often than your move in the game."));
      byId("left").hidden = true; // its count includes this position
      explain(true);
    },
    (reason) => {
      if (!isLatest()) return;
      table.isLocked = false;
      showVerdict("", "");
      write("error", reason);
    },
  );
  if (isLatest()) table.refresh();
}

/** @param {Line} line */
function showsNewCard({ hasTurned, position: { piles, faces } }) {
  return hasTurned || piles[WASTE].some((id) => !seen.has(faces[id] ?? ""));
}

/** Puts the cards back, so that the board is ready for the next try. @param {string[]} moves */
function showWrong([first]) {
  explain(false);
  restart();
  showVerdict(
    "wrong",
    first === mistake.move
      ? gettext("Not that: it is your move from the game. Try another.")
      : gettext("Not that: the coach wins less often after it. The cards are back, so try again."),
  );
}

/** @param {string} kind @param {string} message */
function showVerdict(kind, message) {
  table.say(message, kind);
  if (kind === "right" || kind === "wrong") byId("mark").scrollIntoView({ block: "nearest" });
}

/** @param {boolean} withAnswer */
function explain(withAnswer) {
  isExplained = true;
  showLesson(mistake, withAnswer);
  byId("task").hidden = true;
  if (withAnswer) byId("next").classList.add("primary");
}

function restart() {
  trial = { requests: 0 };
  write("error", "");
  table.open(start);
  if (isExplained) table.show(table.line, { wrong: mistake.move, cards: causesOf(mistake) });
}

function showAnswer() {
  restart();
  explain(true);
  byId("board").scrollIntoView({ block: "nearest" });
  const reason = gettext("This is the coach’s plan. Start again to play it yourself.");
  const [first, ...rest] = stepsIn(mistake.plan);
  table.walkthrough.open(start, [{ ...first, reason }, ...rest]);
}

function showBesideCards() {
  showSeenStock(table.position, seen, table.marks.cards ?? []);
  if (table.takesMoves) listMoves(table.position);
  byId("moves").ariaBusy = String(!table.takesMoves);
}

/** Every legal move as a button. @param {typeof start} position */
function listMoves(position) {
  const cards = PILES.flatMap((pile) => position.cardsIn(pile)).flatMap(({ face }) => face ?? []);
  const moves = cards.flatMap((card) => position.targets(card).map((pile) => moveTo(card, pile)));
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const buttons = [...(position.canDraw ? ["D"] : []), ...moves].map((move) =>
    makeButton("button", moveInWords(move), () => table.play(move)),
  );
  list.replaceChildren(...buttons);
  if (hadFocus) buttons[0]?.focus();
}

restart();
byId("restart").addEventListener("click", restart);
byId("show-answer").addEventListener("click", showAnswer);
