/** A game on a daily deal. If the page came without one, it starts one once loaded. */

/** @import { Game } from "../game/types.js" */
import { byId, pageData, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { bindDialogs, offerWelcome } from "../table/dialogs.js";
import { bindResign } from "../table/resign.js";
import { showResult } from "../table/result.js";
import { wasStartPressed } from "../table/start-intent.js";
import { Table } from "../table/table.js";
import { startTimedGame } from "../table/timed-start.js";

const table = new Table(showResult);

/** @param {Game} game */
function open(game) {
  const question = game.ranked
    ? gettext("Resign? Your attempt is ranked as it stands.")
    : gettext("End this game?");
  write("back", game.ranked ? gettext("See your rank") : gettext("Back to the daily"));
  if (game.deal.source === "practice") byId("deal-name").dataset.title = gettext("Daily practice");
  if (!game.deadline) offerWelcome(); // a dialog must not use up a ranked attempt's time
  bindResign(table, question, () => byId("result", HTMLDialogElement).showModal());
  table.open(game);
}

bindDialogs({ welcome: false });
if (pageData("game")) {
  open(pageData("game"));
} else {
  const { day, draw, is_practice: isPractice } = pageData("start");
  // "Start the daily" was pressed on an old page, after the attempt was used in another tab.
  const isStale = isPractice && location.pathname.startsWith("/daily/today/");
  const options = {
    route: `daily/${day}/games/`, // by its date, or a wait past midnight would use up the next day's
    draw,
    notStarted: isPractice
      ? gettext("Nothing has started yet. A game on this deal is now practice.")
      : gettext("Nothing has started yet. A first attempt is timed from its deal."),
    startLabel: isPractice ? gettext("Practise this deal") : gettext("Start the daily"),
    backLabel: gettext("Back to the daily"),
    open,
  };
  startTimedGame(options, () => !isStale && wasStartPressed(day));
}
