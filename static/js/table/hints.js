/**
 * The Hint button. It gives the coach's advice, which uses only the cards seen, and offers the
 * solver's winning move, which uses them all.
 */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Table } from "./table.js" */
import { moveInWords } from "../game/words.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { post, reasonOf } from "../net/api.js";
import { announce, showToast } from "./notices.js";

/** @typedef {{seq: number, move: string | null, reason: string}} Advice */
/** @typedef {{seq: number, verdict: string, move: string | null, undos: number | null}} Hint */

export class Hints {
  /** @type {string | null} The highlighted move. */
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
  ask(live) {
    if (live.game.kind === "offline")
      return showToast(gettext("Hints come from the server, so an offline game has none."));
    return this.#ask(live, "advice", (advice) => this.#showAdvice(advice, live));
  }

  /** Clears the hint once the position has changed. @param {LiveGame} live */
  keepFor(live) {
    if (this.#shownFor?.live === live && this.#shownFor.seq === live.seq) return;
    this.#shownFor = this.move = null;
  }

  /** @param {LiveGame} live @param {"advice" | "hint"} route @param {(answer: any) => void} show */
  async #ask(live, route, show) {
    if (this.#button.ariaBusy === "true" || !live.takesMoves) return;
    this.#button.ariaBusy = "true";
    try {
      const answer = await Promise.race([fetchHelp(live, route), live.dropped()]);
      if (!answer) showToast(gettext("A hint needs a connection. Try again once it is back."));
      else if (live.isOpen && live.seq === answer.seq) show(answer);
    } catch (error) {
      showToast(reasonOf(error));
    } finally {
      this.#button.ariaBusy = "false";
    }
  }

  /** @param {string | null} move @param {LiveGame} live */
  #pointAt(move, live) {
    this.#shownFor = { live, seq: live.seq };
    this.move = move;
    this.#table.refresh();
    if (move) announce(gettext("Hint: %(move)s.", { move: moveInWords(move) }));
  }

  /** @param {Advice} advice @param {LiveGame} live */
  #showAdvice({ move, reason }, live) {
    if (move === "A") return showToast(reason); // the table is already offering to finish
    this.#pointAt(move, live);
    const choices = {
      [gettext("Show a winning move (looks at hidden cards)")]: () =>
        this.#ask(live, "hint", (hint) => this.#showHint(hint, live)),
      ...(!move && { [gettext("Give up")]: () => live.resign() }),
      [pgettext("verb", "Close")]: () => this.#table.prompts.dismiss(),
    };
    this.#table.prompts.pin(reason, choices, "advice");
  }

  /** @param {Hint} hint @param {LiveGame} live */
  #showHint({ verdict, move, undos }, live) {
    const { prompts } = this.#table;
    this.#pointAt(move, live);
    if (move) {
      const message =
        verdict === "winnable"
          ? gettext("A winning move, found by looking at the hidden cards: %(move)s.", {
              move: moveInWords(move),
            })
          : gettext("The solver is unsure here. This move is its best guess.");
      return prompts.pinClosable(message, {}, "advice");
    }

    const end = { [gettext("Give up")]: () => live.resign() };
    const message =
      verdict === "unwinnable"
        ? gettext("There is no way to win from here.")
        : gettext("The solver is unsure here, and sees no useful move.");
    if (undos === null) return prompts.pinClosable(message, end, "advice");
    const when = ngettext(
      "The game could be won %(count)s move ago.",
      "The game could be won %(count)s moves ago.",
      undos,
    );
    const choices = {
      ...end,
      [ngettext("Undo %(count)s move", "Undo %(count)s moves", undos)]() {
        for (let i = 0; i < undos; i++) live.play("U");
      },
    };
    prompts.pinClosable(`${message} ${when}`, choices, "advice");
  }
}

/** @param {LiveGame} live @param {string} route @returns {Promise<Advice | Hint | undefined>} */
async function fetchHelp(live, route) {
  // A hint unranks the game, so the request is dropped with the connection, and not sent later.
  await Promise.race([live.settled(), live.dropped()]);
  return live.isDropped ? undefined : post(`games/${live.game.id}/${route}/`);
}
