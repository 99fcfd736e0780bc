/**
 * Sends ended offline games, and attempts at puzzles, to the server. It stores each once, however
 * often it is sent.
 *
 * It first asks /offline/player/ who is playing, which also sets the CSRF cookie. A guest's row is
 * deleted when they log in or are cleared, so the answer also lists the player's former guest ids.
 */

import { showHeadline } from "../lib/banners.js";
import { gettext, ngettext } from "../lib/i18n.js";
/** @import { Game } from "../game/types.js" */
/** @import { SavedGame } from "./saved-games.js" */
import { ApiError, becomePlayer, callOnce, reasonOf } from "../net/api.js";
import { currentOwner, idOf } from "./owner.js";
import { attemptsToSend, deleteAttempt } from "./saved-attempts.js";
import { deleteGame, gamesToSend, savedGameOf, saveGame, switchOwner } from "./saved-games.js";

// These mean that the game itself is invalid. Any other refusal may be temporary, so it is retried.
const FINAL_CODES = ["malformed", "illegal_move", "out_of_sync", "too_large"];
const MOST_REASONS = 4; // in a headline. The list of unsent games has them all.

/** @type {Map<string, Game>} By local id: the games that this page has uploaded. */
export const stored = new Map();
/** @type {Map<string, string>} By local id: why this page's last upload failed. */
export const delays = new Map();

export const hasAnythingToSend = () => gamesToSend().length > 0 || attemptsToSend().length > 0;

/**
 * Asks the server who is playing, and sends what is theirs. Any that fail wait for the next call.
 * @returns {Promise<boolean>} Whether the server said who is playing.
 */
export async function synchronise() {
  // One tab at a time, or two might each make a guest.
  return navigator.locks.request("klondike.offline-outbox", identifyAndSend).catch((error) => {
    if (error.name !== "SecurityError") throw error;
    return identifyAndSend(); // with storage blocked there are no locks, and no tab shares our games
  });
}

/** What `POST offline-games/` needs to replay a game. @param {SavedGame} record */
export const uploadOf = ({ id, number, rules, log }) => ({ id, number, ...rules, log });

async function identifyAndSend() {
  try {
    await identify();
    if (idOf(currentOwner()) === null && hasAnythingToSend()) {
      await becomePlayer();
      await identify();
    }
  } catch (error) {
    delayAll(reasonOf(error));
    return false;
  }
  const attempts = await sendAttempts();
  report(await sendGames(), attempts);
  return true;
}

async function identify() {
  const answer = await callOnce("GET", "/offline/player/");
  if (!answer?.former_guests) throw unexpectedAnswer();
  switchOwner({ account: answer.account, guest: answer.guest }, answer.former_guests);
}

/** @returns {Promise<number>} How many the server took. */
async function sendAttempts() {
  let added = 0;
  for (const attempt of attemptsToSend()) {
    const { key, moves, puzzle } = attempt;
    try {
      const body = { key, moves, player: idOf(attempt) };
      const answer = await callOnce("POST", `/api/v1/puzzles/${puzzle}/attempts/`, body);
      if (typeof answer?.solved !== "boolean") throw unexpectedAnswer();
      deleteAttempt(key);
      added++;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Unlike a game, a refused attempt is not worth keeping. Not found is a puzzle that the site lacks.
      if ([...FINAL_CODES, "not_found"].includes(error.code)) deleteAttempt(key);
      else if (error.code !== "server_error") break;
    }
  }
  return added;
}

async function sendGames() {
  let added = 0;
  const refusals = [];
  for (const record of gamesToSend()) {
    try {
      stored.set(record.id, await send(record));
      deleteGame(record.id);
      added++;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (FINAL_CODES.includes(error.code)) {
        if (savedGameOf(record.id)) saveGame({ ...record, refusal: error.message }); // unless discarded
        refusals.push(error.message);
      } else if (error.code === "server_error") {
        delays.set(record.id, error.message); // the fault may be in this game alone, so continue
      } else {
        delayAll(error.message);
        break;
      }
    }
  }
  return { added, refusals };
}

/** @param {SavedGame} record @returns {Promise<Game>} */
async function send(record) {
  // An age, unlike a date, is right even if the device's clock is wrong.
  const body = { ...uploadOf(record), player: idOf(record), age_ms: Date.now() - record.playedAt };
  const game = await callOnce("POST", "/api/v1/offline-games/", body);
  if (game?.kind !== "offline") throw unexpectedAnswer();
  return game;
}

/** A captive portal, or a login page, answers anything with 200. */
export const unexpectedAnswer = () =>
  new ApiError("failed", gettext("Another page answered instead. You may need to log in."));

/** @param {string} reason */
function delayAll(reason) {
  for (const { id } of gamesToSend()) delays.set(id, reason);
}

/** @param {{added: number, refusals: string[]}} games @param {number} attemptsAdded */
function report({ added, refusals }, attemptsAdded) {
  const addedNews = ngettext(
    "%(count)s offline game is now in your history.",
    "%(count)s offline games are now in your history.",
    added,
  );
  if (refusals.length > 0) {
    const refusedNews = ngettext(
      "The server refused %(count)s offline game. It is kept in the menu, under Unsent games.",
      "The server refused %(count)s offline games. They are kept in the menu, under Unsent games.",
      refusals.length,
    );
    const reasons = [...new Set(refusals)].slice(0, MOST_REASONS);
    showHeadline([...(added > 0 ? [addedNews] : []), refusedNews, ...reasons].join(" "));
  } else if (added + attemptsAdded > 0 && document.querySelector("[data-own-history]")) {
    location.reload();
  } else if (added > 0) {
    showHeadline(addedNews);
  }
}
