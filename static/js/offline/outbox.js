/** Sends ended offline games to the server. It stores each once, however often it is sent. */

/** @import { Game } from "../game/types.js" */
/** @import { GameRecord } from "./records.js" */
import { ApiError, becomePlayer, callOnce } from "../net/api.js";
import { showHeadline } from "../site/bar.js";
import { gettext, ngettext } from "../site/i18n.js";
import { forget, ownRecords } from "./records.js";

// After these, trying again is no use.
const FINAL_CODES = ["malformed", "illegal_move", "out_of_sync", "too_large"];

/** @type {Map<string, Game | string>} By record: the stored game, or why it was refused. */
export const answers = new Map();

/** Sends what it can. The rest stays for the next call. */
export async function sendEnded() {
  // One tab at a time, or two might each make a guest.
  const sent = await navigator.locks.request("klondike.offline-outbox", sendEach).catch((error) => {
    if (error.name !== "SecurityError") throw error;
    return sendEach(); // with storage blocked there are no locks, and no tab shares our games
  });
  const refusal = sent.find((answer) => typeof answer === "string");
  if (refusal) {
    showHeadline(refusal);
  } else if (sent.length > 0 && document.querySelector("[data-own-history]")) {
    location.reload();
  } else if (sent.length > 0) {
    showHeadline(
      ngettext(
        "%(count)s offline game is now in your history.",
        "%(count)s offline games are now in your history.",
        sent.length,
      ),
    );
  }
}

async function sendEach() {
  const sent = [];
  for (const record of ownRecords().filter(({ isOver }) => isOver)) {
    const answer = await send(record);
    if (!answer) break;
    forget(record.id);
    answers.set(record.id, answer);
    sent.push(answer);
  }
  return sent;
}

/** @param {GameRecord} record @returns {Promise<Game | string | undefined>} None to try later. */
async function send({ id, account, number, rules, log, playedAt }) {
  try {
    if (account === null) await becomePlayer();
    // An age, unlike a date, is right even if the device's clock is wrong.
    const body = { id, player: account, number, ...rules, log, age_ms: Date.now() - playedAt };
    const game = await callOnce("POST", "/api/v1/offline-games/", body);
    return game?.kind === "offline" ? game : undefined; // a captive portal may answer anything
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!FINAL_CODES.includes(error.code)) return undefined;
    // Translators: The reason is a whole sentence.
    return gettext("The server refused an offline game, so it is not in your history. %(reason)s", {
      reason: error.message,
    });
  }
}
