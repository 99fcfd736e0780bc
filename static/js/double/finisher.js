/** Plays a player's last cards for them, no faster than a quick hand, since places are contested. */

/** @import { SharedGame } from "./shared-game.js" */
import { preferences } from "../settings/preferences.js";
import { sounds } from "../settings/sound.js";
import { canFinish, finishingMove, hasTalon } from "./finishing.js";
import { cardsHomeOf } from "./prediction.js";

// These do not follow the speed of animations, or that setting would win games.
const CARD_MS = 650;
const DRAW_MS = 300;

export class Finisher {
  /** @type {boolean | undefined} Whether the player wants it, once they have said. */
  isWanted;
  #timer = 0;
  /** The move that the timer will play, and the seq that it follows. */
  #planned = "";
  #seat;

  /** @param {number} seat An index. */
  constructor(seat) {
    this.#seat = seat;
  }

  /** Unasked, it never draws: the player may be reaching for the waste. @param {SharedGame} live */
  isOn({ position }) {
    const byDefault = preferences.autoComplete && !hasTalon(position);
    return canFinish(position) && (this.isWanted ?? byDefault);
  }

  /** @param {SharedGame} live */
  nextMove(live) {
    return finishingMove(live.position, cardsHomeOf(live.piles, this.#seat));
  }

  /** The others' moves do not put off a move that is planned already. @param {SharedGame} live */
  plan(live) {
    const isReady = live.takesMoves && live.isSettled && !live.isDropped && this.isOn(live);
    const move = isReady && this.nextMove(live);
    const planned = move ? `${live.seq} ${move}` : "";
    if (planned === this.#planned) return;
    this.#planned = planned;
    clearTimeout(this.#timer);
    if (!move) return;
    const sound = move === "D" ? sounds.draw : () => sounds.home(live.position.home);
    this.#timer = setTimeout(() => live.play(move) && sound(), move === "D" ? DRAW_MS : CARD_MS);
  }
}
