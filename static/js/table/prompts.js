/** The prompt on the table: what the player has been told, or else what they might do next. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Table } from "./table.js" */
import { gettext, pgettext } from "../lib/i18n.js";
import { offer, withdrawOffer } from "./notices.js";

export class Prompts {
  /** The seq at which a told prompt shows. It stays until the next move. */
  #toldAt = -1;
  /** The seq at which the player closed the notice that they are stuck. */
  #closedAt = -1;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {string} message @param {Record<string, () => void>} choices */
  tell(message, choices) {
    this.#toldAt = this.#table.live?.seq ?? -1;
    withdrawOffer();
    offer(message, choices);
  }

  dismiss() {
    this.#toldAt = -1;
    this.#closedAt = this.#table.live?.seq ?? -1;
    this.#table.refresh();
  }

  /** @param {LiveGame} live */
  show(live) {
    const { can_finish, stuck, status } = live.game;
    if (live.connection === "refused") {
      const next = encodeURIComponent(location.pathname);
      return offer(gettext("This game is no longer open to you here. You may be logged out."), {
        [pgettext("the page", "Reload")]: () => location.reload(),
        [gettext("Log in")]: () => location.assign(`/accounts/login/?next=${next}`),
      });
    }
    if (status === "playing" && live.seq === this.#toldAt) return;
    if (!live.isSettled || live.isPaused) return withdrawOffer();
    if (can_finish) {
      offer(gettext("Every card can go home from here."), {
        [pgettext("auto-complete the game", "Finish")]: () => live.play("A"),
      });
    } else if (stuck && live.seq !== this.#closedAt) {
      offer(gettext("No useful moves are left: this game is lost."), {
        [pgettext("verb", "Close")]: () => this.dismiss(),
        ...(live.isUndoBarred ? {} : { [gettext("Undo")]: () => this.#table.undo() }),
        [gettext("End game")]: () => live.resign(),
      });
    } else {
      withdrawOffer();
    }
  }
}
