/** Practice: the position before one of the player's own mistakes, to be played again. */

/** @import { Actions } from "../board/pointer.js" */
/** @import { Replay } from "../game/types.js" */
/** @import { Mistake } from "./analysis.js" */
import { Board } from "../board/board.js";
import { bindPointer } from "../board/pointer.js";
import { tryRequest } from "../forms/requests.js";
import { COLUMNS, PILES, STOCK, WASTE } from "../game/piles.js";
import { moveTo } from "../game/position.js";
import { boardInWords, moveInWords } from "../game/words.js";
import { byId, makeButton, pageData, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { post } from "../net/api.js";
import { framesOf, withLine } from "../replay/timeline.js";
import { preferences } from "../settings/preferences.js";
import { pointAt } from "../table/felt.js";
import { showLesson } from "./lesson.js";
import { markMistake } from "./marks.js";

const ANSWER_STEP_MS = 900;

/** @type {Replay} */
const replay = pageData("replay");
/** @type {Mistake} */
const mistake = pageData("mistake");
/** @type {Set<string>} The stock and waste cards that the player had seen. */
const seen = new Set(pageData("seen"));
const frames = framesOf(replay);
const start = frames[mistake.seq - 1].position;
const board = new Board(byId("board"));

/** One try at the position. Starting again makes a new one, so a late answer changes nothing. */
let trial = newTrial();
/** Before a first try, the cause would give the answer away. */
let isExplained = false;

function newTrial() {
  return { position: start, moves: /** @type {string[]} */ ([]), requests: 0, isOpen: true };
}

/** @type {Actions} */
const actions = {
  canLift: (card) => trial.isOpen && Boolean(trial.position.find(card)),
  targets: (card) => (trial.isOpen ? trial.position.targets(card) : []),
  draw() {
    const isRecycle = trial.position.piles[STOCK].length === 0;
    play("D");
    if (isRecycle && preferences.oneGestureRecycle) play("D");
  },
  put: (card, pile) => play(moveTo(card, pile)),
  playBest(card, toColumn) {
    const targets = actions.targets(card);
    const target = (toColumn && targets.find((pile) => COLUMNS.includes(pile))) || targets[0];
    if (target) actions.put(card, target);
    return Boolean(target);
  },
};

/**
 * A move that shows no new card is made at once, and checked in the background. A new card stays
 * hidden until the server accepts the answer, since otherwise the player tries again.
 * @param {string} move
 */
async function play(move) {
  const own = trial;
  const after = own.isOpen && own.position.after(move);
  if (!after) return;
  const made = { position: after, moves: [...own.moves, move] };
  const number = ++own.requests;
  const isLatest = () => own === trial && number === own.requests;
  Object.assign(own, showsNewCard(after) ? { isOpen: false } : made);
  show(own.position);
  showVerdict("", gettext("Checking…"));
  await tryRequest(
    async () => {
      const route = `games/${replay.id}/mistakes/${mistake.seq}/`;
      const { mark } = await post(route, { moves: made.moves });
      // Moves made since a wrong one do not mend it.
      if (mark === "wrong" && own === trial) return showWrong(made.moves);
      if (!isLatest()) return;
      own.isOpen = mark === "go_on";
      if (own.isOpen) {
        return showVerdict(mark, gettext("Good so far. Play on until a new card shows."));
      }
      Object.assign(own, made);
      showVerdict(mark, gettext("Right! That wins more often than your move in the game."));
      byId("left").hidden = true; // its count includes this position
      explain(true);
    },
    (reason) => {
      if (!isLatest()) return;
      own.isOpen = true;
      showVerdict("", "");
      write("error", reason);
    },
  );
  if (isLatest()) show(own.position);
}

/** @param {typeof start} position */
function showsNewCard({ down, piles, faces }) {
  const turned = COLUMNS.some((column) => down[column] < start.down[column]);
  return turned || piles[WASTE].some((id) => !seen.has(faces[id] ?? ""));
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
  byId("mark").className = kind;
  write("mark", message);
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
  trial = newTrial();
  showVerdict("", "");
  write("error", "");
  show(start);
}

async function showAnswer() {
  restart();
  const own = trial;
  own.isOpen = false;
  showVerdict("", gettext("This is the coach’s plan. Start again to play it yourself."));
  explain(true);
  board.element.scrollIntoView({ block: "nearest" });
  const plan = withLine(frames, mistake.seq - 1, mistake.plan).slice(mistake.seq);
  for (const { move, position } of plan) {
    show(own.position, move);
    await new Promise((resolve) => setTimeout(resolve, ANSWER_STEP_MS));
    if (own !== trial) return;
    own.position = position;
  }
  show(own.position);
}

/** @param {typeof start} position @param {string | null} pointedAt */
function show(position, pointedAt = null) {
  board.show(position.placement);
  pointAt(board, position, pointedAt);
  write("board-in-words", boardInWords(position));
  const isAtMistake = isExplained && position === start && trial.isOpen;
  markMistake(board, position, seen, isAtMistake ? mistake : {});
  if (trial.isOpen) listMoves(position);
  byId("moves").ariaBusy = String(!trial.isOpen);
}

/** Every legal move as a button, for a keyboard. @param {typeof start} position */
function listMoves(position) {
  const cards = PILES.flatMap((pile) => position.cardsIn(pile)).flatMap(({ face }) => face ?? []);
  const moves = cards.flatMap((card) => position.targets(card).map((pile) => moveTo(card, pile)));
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const buttons = [...(position.canDraw ? ["D"] : []), ...moves].map((move) =>
    makeButton("button", moveInWords(move), () => play(move)),
  );
  list.replaceChildren(...buttons);
  if (hadFocus) buttons[0]?.focus();
}

bindPointer(board, actions);
board.open(start.placement, replay.rules.draw, false);
show(start);
byId("restart").addEventListener("click", restart);
byId("show-answer").addEventListener("click", showAnswer);
