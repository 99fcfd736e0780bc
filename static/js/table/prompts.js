/** The prompt on the table: a pinned message, or else what the player might do next. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Table } from "./table.js" */
import { gettext, pgettext } from "../lib/i18n.js";
import { hidePrompt, hideToast, showPrompt } from "./notices.js";

/** @typedef {Record<string, () => void>} Choices */

export class Prompts {
  /** @type {{seq: number, message: string, choices: Choices, isAdvice: boolean} | undefined} */
  #pinned;
  /** The seq at which the player closed the notice that they are stuck. */
  #closedAt = -1;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * Stays until the next move.
   * @param {string} message @param {Choices} choices
   * @param {{isAdvice?: boolean}} options Advice names cards and offers moves, so a pause hides it.
   */
  pin(message, choices, { isAdvice = false } = {}) {
    const { live } = this.#table;
    this.#pinned = { seq: live?.seq ?? -1, message, choices, isAdvice };
    hideToast();
    hidePrompt();
    if (!(isAdvice && live?.isPaused)) showPrompt(message, choices);
  }

  /** Adds a Close button. @param {string} message @param {Choices} choices */
  pinClosable(message, choices = {}, options = {}) {
    this.pin(message, { [pgettext("verb", "Close")]: () => this.dismiss(), ...choices }, options);
  }

  dismiss() {
    this.#pinned = undefined;
    this.#closedAt = this.#table.live?.seq ?? -1;
    this.#table.refresh();
  }

  /** @param {LiveGame} live */
  show(live) {
    const { can_finish, stuck, status } = live.game;
    if (live.connection === "refused") {
      const next = encodeURIComponent(location.pathname);
      const message = gettext("This game is no longer open to you here. You may be logged out.");
      return showPrompt(message, {
        [pgettext("the page", "Reload")]: () => location.reload(),
        [gettext("Log in")]: () => location.assign(`/accounts/login/?next=${next}`),
      });
    }
    const pinned = this.#pinned;
    if (status === "playing" && live.seq === pinned?.seq) {
      if (!pinned.isAdvice) return;
      return live.isPaused ? hidePrompt() : showPrompt(pinned.message, pinned.choices);
    }
    if (!live.isSettled || live.isPaused) return hidePrompt();
    if (can_finish) {
      showPrompt(gettext("Every card can go home from here."), {
        [pgettext("auto-complete the game", "Finish")]: () => live.play("A"),
      });
    } else if (stuck && live.seq !== this.#closedAt) {
      showPrompt(gettext("No useful moves are left: this game is lost."), {
        [pgettext("verb", "Close")]: () => this.dismiss(),
        ...(live.isUndoBarred ? {} : { [gettext("Undo")]: () => this.#table.undo() }),
        [gettext("Give up")]: () => live.resign(),
      });
    } else {
      hidePrompt();
    }
  }
}
