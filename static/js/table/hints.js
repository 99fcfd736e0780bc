/** The Hint button: asks the solver, and points at the move or says that the win is gone. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Table } from "./table.js" */
import { moveInWords } from "../game/words.js";
import { post, reasonOf } from "../net/api.js";
import { gettext, ngettext, pgettext } from "../site/i18n.js";
import { announce, say } from "./notices.js";

/** @typedef {{seq: number, verdict: string, move: string | null, undos: number | null}} Hint */

export class Hints {
  /** @type {string | null} The move being pointed at. */
  move = null;
  /** @type {{live: LiveGame, seq: number} | null} The position that the displayed hint is for. */
  #shownFor = null;
  #button;
  #table;

  /** @param {HTMLElement} button @param {Table} table */
  constructor(button, table) {
    this.#button = button;
    this.#table = table;
  }

  /** @param {LiveGame} live */
  async ask(live) {
    if (this.#button.ariaBusy === "true" || !live.takesMoves) return;
    this.#button.ariaBusy = "true";
    try {
      const hint = await Promise.race([fetchHint(live), live.dropped()]);
      if (!hint) say(gettext("A hint needs a connection. Try again once it is back."));
      else if (live.isOpen && live.seq === hint.seq) this.#show(hint, live);
    } catch (error) {
      say(reasonOf(error));
    } finally {
      this.#button.ariaBusy = "false";
    }
  }

  /** Clears the hint once the position has changed. @param {LiveGame} live */
  keepFor(live) {
    if (this.#shownFor?.live === live && this.#shownFor.seq === live.seq) return;
    this.#shownFor = this.move = null;
  }

  /** @param {Hint} hint @param {LiveGame} live */
  #show({ seq, verdict, move, undos }, live) {
    this.#shownFor = { live, seq };
    this.move = move;
    this.#table.refresh();
    if (move) announce(gettext("Hint: %(move)s.", { move: moveInWords(move) }));
    if (verdict === "winnable") return;
    if (move) return say(gettext("The solver is unsure here. This move is its best guess."));

    const end = {
      [pgettext("verb", "Close")]: () => this.#table.dismiss(),
      [gettext("End game")]: () => live.resign(),
    };
    const message =
      verdict === "unwinnable"
        ? gettext("There is no way to win from here.")
        : gettext("The solver is unsure here, and sees no useful move.");
    if (undos === null) return this.#table.tell(message, end);
    const when = ngettext(
      "The game could be won %(count)s move ago.",
      "The game could be won %(count)s moves ago.",
      undos,
    );
    this.#table.tell(`${message} ${when}`, {
      ...end,
      [ngettext("Undo %(count)s move", "Undo %(count)s moves", undos)]() {
        for (let i = 0; i < undos; i++) live.play("U");
      },
    });
  }
}

/** @param {LiveGame} live @returns {Promise<Hint | undefined>} */
async function fetchHint(live) {
  // A hint unranks the game, so it is never asked for later, when nobody is waiting for it.
  await Promise.race([live.settled(), live.dropped()]);
  return live.isDropped ? undefined : post(`games/${live.game.id}/hint/`);
}
