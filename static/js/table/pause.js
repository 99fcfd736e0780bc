/** Stops an untimed game's clock, and hides its cards, whenever its player cannot be playing. */

import { byId } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
/** @import { LiveGame } from "../game/live-game.js" */
import { isCovered } from "../settings/view.js";

const KEY = "klondike.paused";

export const isPaused = () => document.body.classList.contains("paused");

export class Pause {
  /** @type {string | undefined} The game that the player has paused, kept across a reload. */
  #pausedGameId = load(KEY).game;
  /** @type {string | undefined} */
  #currentGameId;
  #button = byId("pause", HTMLButtonElement);

  /** @param {() => void} changed */
  constructor(changed) {
    const toggle = () => {
      this.#pausedGameId =
        this.#pausedGameId === this.#currentGameId ? undefined : this.#currentGameId;
      save(KEY, { game: this.#pausedGameId });
      changed();
    };
    this.#button.addEventListener("click", toggle);
    byId("resume").addEventListener("click", toggle);
    document.addEventListener("visibilitychange", changed);
    const attributeFilter = ["open", "data-covered", "data-leaving"];
    new MutationObserver(changed).observe(document, { subtree: true, attributeFilter });
  }

  /** @param {LiveGame} live */
  applyTo(live) {
    this.#currentGameId = live.game.id;
    const isRequested = this.#pausedGameId === this.#currentGameId && live.canPause;
    const isAway =
      document.hidden || isCovered() || document.querySelector("dialog[open], [data-leaving]");
    live.setPaused(isRequested || Boolean(isAway));
    document.body.classList.toggle("paused", live.isPaused);
    byId("resume").hidden = !isRequested;
    this.#button.hidden = live.game.deadline !== null;
    this.#button.disabled = !live.canPause;
    this.#button.ariaPressed = String(isRequested);
  }
}
