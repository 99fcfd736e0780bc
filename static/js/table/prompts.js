/** The prompt on the table: a pinned message, or else what the player might do next. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Table } from "./table.js" */
import { gettext, pgettext } from "../lib/i18n.js";
import { hidePrompt, hideToast, showPrompt } from "./notices.js";

/**
 * @typedef {Record<string, () => void>} Choices
 *
 * Advice names cards and offers moves, so it waits out a pause. Only a question, which the player
 * has just asked for, does not wait behind the warning that the connection is down.
 * @typedef {"news" | "advice" | "question"} Kind
 */

export class Prompts {
  /** @type {{seq: number, message: string, choices: Choices, kind: Kind, figures: Node[], waits: boolean} | undefined} */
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
   * @param {string} message @param {Choices} choices @param {Kind} kind @param {Node[]} figures
   */
  pin(message, choices, kind = "news", figures = []) {
    const seq = this.#table.live?.seq ?? -1;
    this.#pinned = { seq, message, choices, kind, figures, waits: true };
    hideToast();
    hidePrompt();
    this.#showPinned();
  }

  /** Adds a Close button. @param {string} message @param {Choices} choices @param {Kind} [kind] */
  pinClosable(message, choices = {}, kind) {
    this.pin(message, { [pgettext("verb", "Close")]: () => this.dismiss(), ...choices }, kind);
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
    if (status === "playing" && live.seq === this.#pinned?.seq) return this.#showPinned();
    if (this.#table.company) return this.#table.company.prompt();
    if (!live.isSettled || live.isPaused || live.isDropped) return hidePrompt();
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

  /** It is shown only as its wait ends, so that a page may put another prompt in its place. */
  #showPinned() {
    const [pinned, { live }] = [this.#pinned, this.#table];
    if (!pinned) return;
    const { message, choices, kind, figures, waits: waited } = pinned;
    pinned.waits = Boolean(
      (live?.isPaused && kind === "advice") || (live?.isDropped && kind !== "question"),
    );
    if (pinned.waits) hidePrompt();
    else if (waited) showPrompt(message, choices, figures);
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
