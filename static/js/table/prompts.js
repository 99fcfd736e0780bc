/** The prompt on the table: a pinned message, or else what the player might do next. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Table } from "./table.js" */
import { gettext, pgettext } from "../lib/i18n.js";
import { hidePrompt, showPrompt } from "./notices.js";

export class Prompts {
  /** The seq at which a prompt was pinned. */
  #pinnedAt = -1;
  /** The seq at which the player closed the notice that they are stuck. */
  #closedAt = -1;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Stays until the next move. @param {string} message @param {Record<string, () => void>} choices */
  pin(message, choices) {
    this.#pinnedAt = this.#table.live?.seq ?? -1;
    hidePrompt();
    showPrompt(message, choices);
  }

  /** Adds a Close button. @param {string} message @param {Record<string, () => void>} choices */
  pinClosable(message, choices = {}) {
    this.pin(message, { [pgettext("verb", "Close")]: () => this.dismiss(), ...choices });
  }

  dismiss() {
    this.#pinnedAt = -1;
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
    if (status === "playing" && live.seq === this.#pinnedAt) return;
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
