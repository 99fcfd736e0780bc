/**
 * The Hint button. It gives the coach's advice, which uses only the cards seen, and offers the
 * solver's winning move, which uses them all.
 */

/** @import { Advice, Step } from "../game/advice.js" */
/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Table } from "./table.js" */
import { stepAt, stepsOf } from "../game/advice.js";
import { moveInWords } from "../game/words.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { post, reasonOf } from "../net/api.js";
import { seenStock, whatIsLeft } from "./hint-steps.js";
import { announce, showToast } from "./notices.js";

/** @typedef {{seq: number, verdict: string, move: string | null, undos: number | null}} Hint */

const FLASH_MS = 350;

export class Hints {
  /** @type {string | null} The highlighted move. */
  move = null;
  /** @type {Card[]} The cards that the message speaks of. */
  cards = [];
  /** @type {{live: LiveGame, seq: number} | null} The position that the displayed hint is for. */
  #shownFor = null;
  /** @type {{advice: Advice, steps: Step[], isClosed: boolean} | null} While the player follows it. */
  #followed = null;
  #button;
  #table;

  /** @param {HTMLElement} button @param {Table} table */
  constructor(button, table) {
    this.#button = button;
    this.#table = table;
  }

  /** Advice that still holds is shown again, and not asked and charged for. @param {LiveGame} live */
  ask(live) {
    if (live.game.kind === "offline")
      return showToast(gettext("Hints come from the server, so an offline game has none."));
    if (!this.#followed || live.isDropped || !live.takesMoves)
      return this.#ask(live, "advice", (advice) => this.#follow(advice, live));
    this.#followed.isClosed = false;
    this.#showStep(live);
    this.#pointAt(this.move, live);
    flash();
  }

  /**
   * Follows the player's draws towards the advised card. Any other move ends the hint.
   * @param {LiveGame} live
   */
  keepFor(live) {
    const isSameGame = this.#shownFor?.live === live;
    if (isSameGame && this.#shownFor?.seq === live.seq) return;
    if (isSameGame && live.isOpen && this.#showStep(live)) return;
    this.#shownFor = this.#followed = this.move = null;
    this.cards = [];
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
  #follow(advice, live) {
    // The table is already offering to finish.
    if (advice.move === "A") return showToast(advice.reason);
    this.#followed = { advice, steps: stepsOf(advice, live.position), isClosed: false };
    this.#showStep(live);
    this.#pointAt(this.move, live);
  }

  /** @param {LiveGame} live @returns {boolean} Whether the advice has a step for the position. */
  #showStep(live) {
    const followed = this.#followed;
    const step = followed && stepAt(followed.steps, live.position);
    if (!step) return false;
    const { advice, steps, isClosed } = followed;
    this.#shownFor = { live, seq: live.seq };
    this.move = step.move;
    this.cards = advice.cards;
    if (isClosed) return true;

    const choices = {
      [gettext("Show a winning move (looks at hidden cards)")]: () =>
        this.#ask(live, "hint", (hint) => this.#showHint(hint, live)),
      ...(!step.move && { [gettext("Give up")]: () => live.resign() }),
      [pgettext("verb", "Close")]: () => {
        followed.isClosed = true;
        this.#table.prompts.dismiss();
      },
    };
    const message = step === steps[0] ? advice.reason : whatIsLeft(step);
    this.#table.prompts.pin(message, choices, "advice", seenStock(step, advice.cards));
    return true;
  }

  /** @param {Hint} hint @param {LiveGame} live */
  #showHint({ verdict, move, undos }, live) {
    const { prompts } = this.#table;
    this.#followed = null;
    this.cards = [];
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

/** Answers a press that changes nothing. Nothing moves, so it suits reduced motion too. */
function flash() {
  for (const each of document.querySelectorAll("#offer, .hinted, .traced"))
    each.animate({ filter: ["brightness(0.75)", "none"] }, FLASH_MS);
}

/** @param {LiveGame} live @param {string} route @returns {Promise<Advice | Hint | undefined>} */
async function fetchHelp(live, route) {
  // A hint unranks the game, so the request is dropped with the connection, and not sent later.
  await Promise.race([live.settled(), live.dropped()]);
  return live.isDropped ? undefined : post(`games/${live.game.id}/${route}/`);
}
