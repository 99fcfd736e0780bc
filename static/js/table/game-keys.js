/** The keys of a whole game, besides those that move cards. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Table } from "./table.js" */
import { boardInWords } from "../game/words.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { cardKeyAction } from "./keyboard.js";
import { announce, showToast } from "./notices.js";
import { isPaused } from "./pause.js";
import { timeShown } from "./status.js";

/**
 * What a key does to the game just now, if anything.
 * @param {Table} table @param {string} key A letter is in lower case.
 * @returns {(() => void) | undefined}
 */
export function gameKeyAction(table, key) {
  const { live, company } = table;
  if (!live || !table.isInUse) return undefined;
  if (key === "p") return () => press("pause");
  if (key === "n") return () => press("new");
  if (isPaused()) return undefined;
  const own = {
    u: () => table.undo(),
    y: () => table.redo(),
    h: () => press("hint"),
    b: () => read(live),
    o: company && (() => announce(company.inWords())),
  }[key];
  return own ?? cardKeyAction(table, key);
}

/** @param {LiveGame} live */
function read(live) {
  const { position, game, elapsedMs } = live;
  const totals = position.rules.shared
    ? gettext("Cards home: %(count)s. Time left: %(time)s.", {
        count: position.home,
        time: formatTime(timeShown(live)),
      })
    : gettext("Score %(score)s. Time %(time)s.", {
        score: game.score,
        time: formatTime(elapsedMs),
      });
  announce(`${boardInWords(position)} ${totals}`);
}

/** @param {string} id */
function press(id) {
  const button = document.getElementById(id);
  if (button && !button.hidden) button.click();
  else showToast(gettext("That is not available in this game."));
}
