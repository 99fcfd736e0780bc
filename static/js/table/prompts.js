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
    if (live.connection === "refused") return showWhyRefused(live.refusal);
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

/**
 * A guest has no login to renew. One who was idle for long has been deleted, with their game.
 * @param {LiveGame["refusal"]} refusal
 */
function showWhyRefused(refusal) {
  const reload = { [pgettext("the page", "Reload")]: () => location.reload() };
  if (refusal?.code === "unauthorized" && document.body.dataset.player === "account") {
    const logIn = `/accounts/login/?next=${encodeURIComponent(location.pathname)}`;
    showPrompt(refusal.message, { ...reload, [gettext("Log in")]: () => location.assign(logIn) });
  } else if (refusal?.code === "damaged") {
    showPrompt(refusal.message, reload);
  } else {
    showPrompt(gettext("This game is no longer here. Reload to carry on."), reload);
  }
}
