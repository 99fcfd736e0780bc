/** Automatic moves, if the player's settings ask for them: auto-complete and safe cards. */

/** @import { LiveGame } from "../game/live-game.js" */
import { moveTo, parseMove } from "../game/position.js";
import { safeCards } from "../game/safe-cards.js";
import { pace } from "../settings/motion.js";
import { preferences } from "../settings/preferences.js";
import { sounds } from "../settings/sound.js";

const SEND_HOME_AFTER_MS = 180;
let timer = 0;

/** @param {LiveGame} live */
export function autoplay(live) {
  clearTimeout(timer);
  if (!live.isSettled || !live.takesMoves) return;
  if (live.game.can_finish && preferences.autoComplete) return void live.play("A");
  // Only after the player's own move: it must not start their clock, or reverse their undo.
  if (!preferences.autoHome || ["", "U"].includes(live.lastMove)) return;
  const move = safeCards(live.position)
    .filter((card) => card !== parseMove(live.lastMove).card)
    .map((card) => moveTo(card, card[1]))
    .find((each) => each === (live.nextRedo ?? each)); // any other would lose the moves to redo
  if (!move) return;
  timer = setTimeout(() => {
    if (live.play(move)) sounds.home(live.position.home);
  }, SEND_HOME_AFTER_MS * pace());
}
