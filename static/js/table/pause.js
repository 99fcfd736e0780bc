/** Stops an untimed game's clock, and hides its cards, whenever its player cannot be playing. */

/** @import { LiveGame } from "../game/live-game.js" */
import { isCovered } from "../sheet/view.js";
import { byId } from "../site/dom.js";

export const isPaused = () => document.body.classList.contains("paused");

export class Pause {
  #isAsked = false;
  #button = byId("pause", HTMLButtonElement);

  /** @param {() => void} changed */
  constructor(changed) {
    /** @param {boolean} isAsked */
    const ask = (isAsked) => {
      this.#isAsked = isAsked;
      changed();
    };
    this.#button.addEventListener("click", () => ask(!this.#isAsked));
    byId("resume").addEventListener("click", () => ask(false));
    document.addEventListener("visibilitychange", changed);
    const attributeFilter = ["open", "data-covered"];
    new MutationObserver(changed).observe(document, { subtree: true, attributeFilter });
  }

  /** @param {LiveGame} live */
  applyTo(live) {
    this.#isAsked &&= live.canPause;
    const isAway = document.hidden || isCovered() || document.querySelector("dialog[open]");
    live.setPaused(this.#isAsked || Boolean(isAway));
    document.body.classList.toggle("paused", live.isPaused);
    byId("resume").hidden = !this.#isAsked;
    this.#button.hidden = live.game.deadline !== null;
    this.#button.disabled = !live.canPause;
    this.#button.ariaPressed = String(this.#isAsked);
  }
}
