/** The prompts of a shared table: out of moves, freed again, and finishing. */

/** @import { Table } from "../table/table.js" */
/** @import { Finisher } from "./finisher.js" */
/** @import { SharedGame } from "./shared-game.js" */
import { byId } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { sounds } from "../settings/sound.js";
import { hidePrompt, showPrompt } from "../table/notices.js";
import { canFinish } from "./finishing.js";

export class SharedPrompts {
  #wasStuck = false;
  /** The seq at which another's card freed the player. They are told until their next move. */
  #freedAt = -1;
  #isStuckClosed = false;
  #isOfferClosed = false;
  #table;
  #finisher;

  /** @param {Table} table @param {Finisher} finisher */
  constructor(table, finisher) {
    this.#table = table;
    this.#finisher = finisher;
  }

  /** @param {SharedGame} live @param {boolean} isDropped Whether either socket is down. */
  show(live, isDropped) {
    this.#noteFreed(live);
    if (!live.isOpen || isDropped) return hidePrompt();
    if (live.game.stuck) return this.#showStuck();
    if (this.#finisher.isOn(live)) return this.#showFinishing(live);
    if (live.seq === this.#freedAt)
      return showPrompt(gettext("You can move again: a pile now takes one of your cards."), {});
    if (canFinish(live.position) && !this.#isOfferClosed) return this.#offerFinish();
    hidePrompt();
  }

  /** @param {SharedGame} live */
  #noteFreed(live) {
    if (this.#wasStuck && !live.game.stuck && live.isOpen) {
      this.#freedAt = live.seq;
      this.#isStuckClosed = false;
      sounds.home(0);
    }
    this.#wasStuck = live.game.stuck;
  }

  #showStuck() {
    if (this.#isStuckClosed) return hidePrompt();
    showPrompt(gettext("You are out of moves for now. Another player's card may free you."), {
      [gettext("Stop playing")]: () => byId("resign").click(),
      [pgettext("for another player's card", "Wait")]: this.#answer(() => {
        this.#isStuckClosed = true;
      }),
    });
  }

  /** Finishing moves nothing between columns, which may be all that is left. @param {SharedGame} live */
  #showFinishing(live) {
    const text =
      live.isSettled && !this.#finisher.nextMove(live)
        ? gettext("No card can go home as they lie, but you can still move one by hand.")
        : gettext("Your cards go home by themselves as they fit.");
    showPrompt(text, {
      [gettext("Play by hand")]: this.#answer(() => {
        this.#finisher.isWanted = false;
      }),
    });
  }

  #offerFinish() {
    showPrompt(gettext("Your columns hide nothing more. Send your cards home as they fit?"), {
      [pgettext("verb", "Close")]: this.#answer(() => {
        this.#isOfferClosed = true;
      }),
      [pgettext("auto-complete the game", "Finish")]: this.#answer(() => {
        this.#finisher.isWanted = true;
      }),
    });
  }

  /** The button goes with its prompt, so the focus returns to the cards. @param {() => void} act */
  #answer(act) {
    return () => {
      act();
      this.#table.refresh();
      this.#table.showCursor(true);
    };
  }
}
