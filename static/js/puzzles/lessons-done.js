/**
 * Tells the server which lessons are done. Until it has answered, they wait in this browser: an
 * account's for that account, and anyone else's for whoever plays next, as they may have logged in.
 */

import { load, save } from "../lib/storage.js";
import { ApiError, postAsPlayer } from "../net/api.js";

/** By account id, or by "" for a guest or a visitor: the slugs, each once. */
const KEY = "klondike.unsent-lessons";

function owner() {
  const { player, playerId = "" } = document.body.dataset;
  return player === "account" ? playerId : "";
}

/** @param {string} slug @returns {Promise<boolean>} Whether the server has it. */
export function markLessonDone(slug) {
  change(owner(), (slugs) => [...new Set([...slugs, slug])]);
  return send(owner(), slug);
}

/** On every page, now and whenever the connection comes back. */
export function sendWaitingLessons() {
  if (document.body.dataset.playerId === undefined) return; // the page does not know its player
  addEventListener("online", sendAll);
  sendAll();
}

async function sendAll() {
  let isNews = false;
  for (const whose of new Set(["", owner()])) {
    for (const slug of load(KEY)[whose] ?? []) {
      if (!(await send(whose, slug))) break;
      isNews = true;
    }
  }
  if (isNews && document.querySelector("[data-lists-lessons]")) location.reload();
}

/** @param {string} whose @param {string} slug */
async function send(whose, slug) {
  try {
    // A captive portal answers anything with 200.
    if (!(await postAsPlayer(`lessons/${slug}/done/`, {}))?.done_at) return false;
  } catch (error) {
    if (error instanceof ApiError) return false;
    throw error;
  }
  return change(whose, (slugs) => slugs.filter((each) => each !== slug));
}

/** @param {string} whose @param {(slugs: string[]) => string[]} edit */
function change(whose, edit) {
  const { [whose]: slugs = [], ...others } = load(KEY);
  const edited = edit(slugs);
  return save(KEY, edited.length > 0 ? { ...others, [whose]: edited } : others);
}
