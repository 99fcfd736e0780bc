/**
 * Gets the puzzle page's puzzles, and reports its attempts. With no signal the puzzles are those that
 * the service worker keeps, and attempts wait in the outbox. The server rates only a puzzle that it
 * dealt, so a late attempt counts for what it would have counted for at once.
 */

/** @import { Answer, Attempt, Puzzle } from "./types.js" */
import { gettext } from "../lib/i18n.js";
import { ApiError, becomePlayer, callOnce, retryWhileBusy } from "../net/api.js";
import { isServerUp, watchConnection } from "../offline/connectivity.js";
import { keepPuzzles, keptPuzzles } from "../offline/kept-puzzles.js";
import { synchronise, unexpectedAnswer } from "../offline/outbox.js";
import {
  attemptsToSend,
  beingPosted,
  deleteAttempt,
  saveAttempt,
} from "../offline/saved-attempts.js";
import { wantedAt } from "./address.js";
import { choosePuzzle, followRating, markSeen, noteOfflineResult } from "./offline-choice.js";

const TIMEOUT_MS = 12_000; // a busy server queues a request for 10 s

const wanted = wantedAt(location);
/** The worker's copy of the page, which knows neither the player nor the CSRF cookie. */
const isCopy = document.body.matches(".offline-copy");
/** While false, nothing waits for the network. The window gets a `signal` event when it is back. */
let hasSignal = !isCopy;

/**
 * The puzzle that this address stands for, just now.
 * @param {Puzzle} [onTable] One from before a reload, which stays if there is no signal.
 * @returns {Promise<Puzzle>}
 */
export async function getPuzzle(onTable) {
  const kept = hasSignal ? undefined : (onTable ?? (await offlinePuzzle()));
  try {
    return kept ?? (await onlinePuzzle());
  } catch (error) {
    const instead = (await isSignalLost(error)) && (onTable ?? (await offlinePuzzle()));
    if (instead) return instead;
    throw error;
  }
}

/**
 * Repeating it with the same key does no harm.
 * @param {Attempt} attempt @param {Puzzle} puzzle @param {boolean} isRepeat
 * @returns {Promise<Answer>}
 */
export async function report({ moves, key, solved }, puzzle, isRepeat) {
  const isSaved = isSecureContext && saveAttempt(key, puzzle.id, moves); // first, as the tab may close
  if (puzzle.themes && !isRepeat) noteOfflineResult(puzzle, solved);
  if (!hasSignal && (isSaved || puzzle.themes)) return offlineAnswer(puzzle, isSaved);
  beingPosted.add(key);
  try {
    const answer = await ask("POST", `${puzzle.id}/attempts/`, { moves, key });
    deleteAttempt(key);
    followRating(answer.rating);
    return answer;
  } catch (error) {
    if ((await isSignalLost(error)) && isSaved) return offlineAnswer(puzzle, isSaved);
    throw error;
  } finally {
    beingPosted.delete(key);
  }
}

/** @returns {Promise<Puzzle>} */
async function onlinePuzzle() {
  // First, or the server would deal a puzzle that one of these attempts is at.
  if (isSecureContext && (isCopy || attemptsToSend().length > 0)) await synchronise();
  const { way, id, theme } = wanted;
  const puzzle = await (way === "shared" || way === "daily"
    ? ask("GET", `${id ?? way}/`)
    : ask("POST", `${way}/`, theme ? { theme } : {}));
  markSeen(puzzle.id);
  return { ...puzzle, way, theme };
}

/** @returns {Promise<Puzzle | undefined>} */
async function offlinePuzzle() {
  const puzzles = await keptPuzzles();
  const linked = puzzles.find(({ id }) => id === wanted.id);
  const note = gettext("There is no signal, so this puzzle is unrated.");
  if (linked) return { ...linked, way: "shared", theme: null, note };
  const theme = puzzles.some(({ themes }) => themes.includes(wanted.theme)) ? wanted.theme : null;
  const puzzle = choosePuzzle(puzzles, theme);
  const instead =
    wanted.way === "streak"
      ? gettext("Your streak waits for a signal. Meanwhile, here is an unrated puzzle.")
      : gettext("There is no signal, so here is another puzzle, which is unrated.");
  return puzzle && { ...puzzle, way: "next", theme, note: wanted.way === "next" ? note : instead };
}

/** @param {Puzzle} puzzle @param {boolean} isSaved @returns {Answer} */
function offlineAnswer({ rated, themes }, isSaved) {
  if (!isSaved) return { themes, note: gettext("This browser has no room to keep your result.") };
  const note = rated
    ? gettext("Your result is rated when the signal returns.")
    : gettext("Your result is sent when the signal returns.");
  return { themes, note, isWaiting: true };
}

/** @param {"GET" | "POST"} method @param {string} route @param {object} [body] */
async function ask(method, route, body) {
  if (method === "POST") await becomePlayer();
  const url = `/api/v1/puzzles/${route}`;
  const answer = await retryWhileBusy(() => callOnce(method, url, body, TIMEOUT_MS));
  if (!answer) throw unexpectedAnswer();
  return answer;
}

/** An answer that is not ours may be a proxy's, for a server that is down. @param {unknown} error */
async function isSignalLost(error) {
  const code = error instanceof ApiError && error.code;
  const isLost = code === "offline" || (code === "failed" && !(await isServerUp()));
  if (isLost) hasSignal = false;
  return isLost;
}

async function lookForSignal() {
  if (hasSignal || !(await isServerUp())) return;
  if (isSecureContext) await synchronise();
  hasSignal = true;
  dispatchEvent(new Event("signal"));
}

watchConnection(lookForSignal, () => !hasSignal);
keepPuzzles();
