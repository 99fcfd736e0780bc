/** Stops an untimed game's clock, and hides its cards, whenever its player cannot be playing. */

import { byId } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
/** @import { LiveGame } from "../game/live-game.js" */
import { isCovered } from "../settings/view.js";

const KEY = "klondike.paused";

export const isPaused = () => document.body.classList.contains("paused");

export class Pause {
  /** @type {string | undefined} The game that the player has paused, which outlives a reload. */
  #askedFor = load(KEY).game;
  /** @type {string | undefined} */
  #onTable;
  #button = byId("pause", HTMLButtonElement);

  /** @param {() => void} changed */
  constructor(changed) {
    const toggle = () => {
      this.#askedFor = this.#askedFor === this.#onTable ? undefined : this.#onTable;
      save(KEY, { game: this.#askedFor });
      changed();
    };
    this.#button.addEventListener("click", toggle);
    byId("resume").addEventListener("click", toggle);
    document.addEventListener("visibilitychange", changed);
    const attributeFilter = ["open", "data-covered"];
    new MutationObserver(changed).observe(document, { subtree: true, attributeFilter });
  }

  /** @param {LiveGame} live */
  applyTo(live) {
    this.#onTable = live.game.id;
    const isAsked = this.#askedFor === this.#onTable && live.canPause;
    const isAway = document.hidden || isCovered() || document.querySelector("dialog[open]");
    live.setPaused(isAsked || Boolean(isAway));
    document.body.classList.toggle("paused", live.isPaused);
    byId("resume").hidden = !isAsked;
    this.#button.hidden = live.game.deadline !== null;
    this.#button.disabled = !live.canPause;
    this.#button.ariaPressed = String(isAsked);
  }
}
