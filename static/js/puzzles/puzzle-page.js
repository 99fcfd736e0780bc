/** Solving puzzles, in each of the ways to come to one. */

/** @import { Line } from "../exercise/line.js" */
/** @import { Sitting } from "./sitting.js" */
import { positionOf } from "../exercise/setup.js";
import { ExerciseTable } from "../exercise/table.js";
import { clearTrophies, showTrophies } from "../exercise/trophies.js";
import { stepsIn } from "../exercise/walkthrough.js";
import { bindRequest, whileBusy } from "../forms/requests.js";
import { copyText } from "../lib/copy-button.js";
import { byId, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ApiError, reasonOf } from "../net/api.js";
import { preferences } from "../settings/preferences.js";
import { sounds } from "../settings/sound.js";
import { announce, showToast } from "../table/notices.js";
import { goalOf } from "./goal.js";
import { faultOf } from "./judge.js";
import { adviceOn, hasNext, showPanel } from "./panel.js";
import { whyRefused } from "./refusals.js";
import { findSolution } from "./search.js";
import { keepSitting, keptSitting, newKey } from "./sitting.js";
import { getPuzzle, report } from "./source.js";

/** How long "Show the solution" waits for the coach's reasons, before it finds a line itself. */
const REASONS_WAIT_MS = 2500;
/** The errors after which the same request may yet succeed. */
const PASSING = ["offline", "failed", "throttled", "unavailable"];

const table = new ExerciseTable({
  onMove: judge,
  onShow: showWords,
  whyNot: (card, pile) => whyRefused(table.position, card, pile),
});
/** @type {Sitting} */
let sitting;
/** @type {Promise<void> | undefined} The report that is on its way. */
let reporting;

/** @param {Sitting} next */
function sitDown(next) {
  sitting = next;
  clearTrophies();
  const { puzzle, moves } = next;
  table.open(positionOf(puzzle), "marked");
  const line = moves.reduce((now, move) => now.after(move) ?? now, table.line);
  table.show(line);
  update({});
  if (line.hasTurned || line.isWon) return showSolved();
  table.say(next.isMissed ? gettext("Keep trying: it no longer counts.") : adviceOn(puzzle));
  announce(goalOf(puzzle));
}

/** @param {Partial<Sitting>} changes */
function update(changes) {
  keepSitting(Object.assign(sitting, changes));
  showWords();
}

function showWords() {
  showPanel(sitting, table.line, table.walkthrough.isOpen);
}

/** @param {Line} line @param {string} move */
function judge(line, move) {
  if (move === "D") return;
  if (move === "U") {
    table.say(adviceOn(sitting.puzzle));
    return update({ moves: line.moves });
  }
  if (line.hasTurned || line.isWon) {
    finishAttempt(line.moves, false);
    update({ moves: line.moves, isOver: true });
    sounds.win();
    showSolved();
    // After the key that made the move, which returns the focus to the cards.
    queueMicrotask(() => byId(hasNext(sitting.puzzle) ? "next" : "more-puzzles").focus());
  } else if (line.canFinish) {
    table.refresh(); // so that the cards fly home from where this move leaves them
    table.play("A");
  } else {
    judgeOnTheWay(line, move);
  }
}

/** @param {Line} line @param {string} move */
function judgeOnTheWay(line, move) {
  const fault = faultOf(sitting.puzzle, line);
  if (fault) {
    table.say(`${fault} ${gettext("Try another move.")}`, "wrong");
    table.reject(move);
    return finishAttempt(line.moves, true);
  }
  const isEnding = sitting.puzzle.goal === "win";
  table.say(isEnding ? gettext("It can still be won.") : gettext("Right so far."), "go_on");
  update({ moves: line.moves });
}

function showSolved() {
  table.isLocked = true;
  table.say(sitting.isMissed ? gettext("Solved, on another try.") : gettext("Solved!"), "right");
}

/** Only the first try at a sitting counts. @param {string[]} moves @param {boolean} isMissed */
function finishAttempt(moves, isMissed) {
  if (sitting.attempt) return;
  update({ attempt: { moves, key: newKey(), solved: !isMissed }, isMissed });
  sendAttempt();
}

/** Sends the attempt, unless it has been answered or is on its way. */
function sendAttempt() {
  const { attempt, answer } = sitting ?? {};
  if (!attempt || (answer && !answer.isWaiting)) return undefined;
  reporting ??= report(attempt, sitting.puzzle, Boolean(answer))
    .then((answer) => {
      if (sitting.attempt !== attempt) return; // the signal came back as the player went on
      write("error", "");
      update({ answer });
      if (attempt.solved && answer.rating) showTrophies(); // with no rating, the server lacks it
    })
    .catch((error) => {
      const note = reasonOf(error);
      if (!PASSING.includes(error.code)) return update({ answer: { note } });
      write(
        "error",
        gettext("Your result is not saved yet. It is sent again before the next puzzle."),
      );
    })
    .finally(() => {
      reporting = undefined;
    });
  return reporting;
}

async function showSolution() {
  const own = sitting;
  finishAttempt(table.line.moves, true);
  await Promise.race([sendAttempt(), new Promise((done) => setTimeout(done, REASONS_WAIT_MS))]);
  if (own !== sitting) return;
  const { puzzle, answer } = own;
  const start = positionOf(puzzle);
  clearTrophies(); // the reasons need the room
  const hadFocus = document.activeElement === byId("solution");
  table.walkthrough.open(start, answer?.steps ?? stepsIn(findSolution(puzzle, start)));
  update({ moves: [], isOver: true });
  if (hadFocus) byId("step-forward").focus();
}

function startAgain() {
  sitDown({ ...sitting, moves: [] });
  table.showCursor(true);
}

/** The server would deal the same puzzle again, if it has not heard of the attempt. */
async function goOn() {
  await sendAttempt();
  if (!sitting.answer)
    throw new ApiError("offline", gettext("The server cannot be reached. Try again in a moment."));
  sitDown({ puzzle: await getPuzzle(), moves: [] });
  byId("newcomer").hidden = true;
  table.showCursor(true);
}

/**
 * A puzzle that has been tried stays until the player asks for the next. Any other may have been
 * solved on another device meanwhile, or be yesterday's daily, so the server is asked.
 */
async function load() {
  const kept = keptSitting();
  byId("reload").hidden = byId("more-puzzles").hidden = true;
  if (kept?.attempt && (!kept.answer || kept.answer.isWaiting || kept.puzzle.way !== "daily")) {
    sitDown(kept);
    return sendAttempt();
  }
  try {
    const puzzle = await getPuzzle(kept?.puzzle);
    sitDown(kept?.puzzle.id === puzzle.id ? { ...kept, puzzle } : { puzzle, moves: [] });
  } catch (error) {
    const reason = reasonOf(error);
    const isPassing = error instanceof ApiError && PASSING.includes(error.code);
    if (kept && isPassing) return sitDown(kept);
    table.say(reason);
    byId(isPassing ? "reload" : "more-puzzles").hidden = false;
  }
}

async function share() {
  const link = new URL(`${sitting.puzzle.id}/`, byId("all-puzzles", HTMLAnchorElement).href);
  if (await copyText(link.href)) showToast(gettext("Link copied"));
}

byId("newcomer").hidden = Boolean(document.body.dataset.player) || preferences.welcomed;
bindRequest(byId("solution"), showSolution);
bindRequest(byId("next"), goOn);
bindRequest(byId("reload"), load);
byId("undo").addEventListener("click", () => table.undo());
byId("again").addEventListener("click", startAgain);
byId("share").addEventListener("click", share);
for (const type of ["online", "signal"]) addEventListener(type, sendAttempt);
whileBusy(byId("reload"), load);
// Only the offline copy is ever at these addresses, where it stands in for the puzzles' home page.
if (["/puzzles/", "/puzzles/offline/"].includes(location.pathname))
  byId("themes-dialog", HTMLDialogElement).showModal();
