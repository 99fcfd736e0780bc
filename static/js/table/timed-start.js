/**
 * Starts a timed game. Start leads to a table with no game, which asks for one only once it has
 * loaded and is visible, so that loading costs the player no time.
 */

import { byId } from "../lib/dom.js";
/** @import { Game } from "../game/types.js" */
import { ApiError, postAsPlayer, reasonOf } from "../net/api.js";
import { hidePrompt, showPrompt } from "./notices.js";
import { clearStartIntent } from "./start-intent.js";

/**
 * @typedef {object} StartOptions
 * @property {string} route
 * @property {number} draw
 * @property {string} notStarted What to say to someone who came without pressing Start.
 * @property {string} startLabel
 * @property {string} backLabel
 * @property {string} [waiting] What to say until the deal comes.
 * @property {(game: Game) => void} open
 */

/** @param {StartOptions} options @param {() => boolean} isWanted */
export async function startTimedGame(options, isWanted) {
  const resign = byId("resign", HTMLButtonElement);
  let hasLeft = false;
  addEventListener("pagehide", () => (hasLeft = true), { once: true }); // Back may restore the page
  async function whenSeen() {
    while (document.hidden) {
      await new Promise((next) =>
        document.addEventListener("visibilitychange", next, { once: true }),
      );
    }
    if (!hasLeft && isWanted()) return;
    clearStartIntent();
    throw new ApiError("unwanted", options.notStarted);
  }

  resign.disabled = true;
  hidePrompt();
  if (options.waiting) showPrompt(options.waiting, {});
  try {
    const game = await postAsPlayer(options.route, { draw: options.draw }, whenSeen);
    clearStartIntent();
    history.replaceState(null, "", `/games/${game.id}/`);
    resign.disabled = false;
    options.open(game);
  } catch (error) {
    showPrompt(reasonOf(error), {
      [options.backLabel]: () => location.assign(byId("back", HTMLAnchorElement).href),
      [options.startLabel]: () => startTimedGame(options, () => true),
    });
  }
}
