/** Starts a game against the clock on a table that came with none, once its player is looking. */

import { byId } from "../lib/dom.js";
/** @import { Game } from "../game/types.js" */
import { ApiError, postAsPlayer, reasonOf } from "../net/api.js";
import { offer, withdrawOffer } from "./notices.js";
import { clearStartMark, isStartMarked } from "./start-intent.js";

/**
 * @typedef {object} Start
 * @property {string} route
 * @property {number} draw
 * @property {string} notStarted What to say to someone who came without pressing Start.
 * @property {string} startLabel
 * @property {string} backLabel
 * @property {string} [waiting] What to say until the deal comes.
 * @property {(game: Game) => void} open
 */

/** Whether a press of Start led here, and not Back or a link. @param {string} [day] */
export function wasStartPressed(day = "") {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return arrival?.type !== "back_forward" && isStartMarked(day);
}

/** @param {Start} terms @param {() => boolean} isWanted */
export async function start(terms, isWanted) {
  const resign = byId("resign", HTMLButtonElement);
  let hasLeft = false;
  addEventListener("pagehide", () => (hasLeft = true), { once: true }); // Back may revive the page
  async function whenSeen() {
    while (document.hidden) {
      await new Promise((next) =>
        document.addEventListener("visibilitychange", next, { once: true }),
      );
    }
    if (!hasLeft && isWanted()) return;
    clearStartMark();
    throw new ApiError("unwanted", terms.notStarted);
  }

  resign.disabled = true;
  withdrawOffer();
  if (terms.waiting) offer(terms.waiting, {});
  try {
    const game = await postAsPlayer(terms.route, { draw: terms.draw }, whenSeen);
    clearStartMark();
    history.replaceState(null, "", `/games/${game.id}/`);
    resign.disabled = false;
    terms.open(game);
  } catch (error) {
    offer(reasonOf(error), {
      [terms.backLabel]: () => location.assign(byId("back", HTMLAnchorElement).href),
      [terms.startLabel]: () => start(terms, () => true),
    });
  }
}
