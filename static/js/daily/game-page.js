/** A game on a daily deal. If the page came without one, it starts one once loaded. */

/** @import { Game } from "../game/types.js" */
import { bindRequest } from "../forms/requests.js";
import { byId, pageData, write } from "../lib/dom.js";
import { gettext, locale } from "../lib/i18n.js";
import { post } from "../net/api.js";
import { bindDialogs, offerWelcome } from "../table/dialogs.js";
import { bindGiveUp } from "../table/resign.js";
import { showResult } from "../table/result.js";
import { wasStartPressed } from "../table/start-intent.js";
import { Table } from "../table/table.js";
import { startTimedGame } from "../table/timed-start.js";

const DAY_MS = 86_400_000;

const table = new Table(end);
const day = byId("back", HTMLAnchorElement).pathname.split("/")[2];
// By its date, or a game begun after midnight would use up the next day's attempt.
const route = `daily/${day}/games/`;
let dayTimer = 0;

/** @param {Game} game */
function open(game) {
  write("back", game.deadline ? gettext("See the results") : gettext("Back to the daily"));
  if (game.deal.source === "practice") byId("deal-name").dataset.title = titleOfDay();
  if (!game.deadline) offerWelcome(); // a dialog must not use up a timed attempt's time
  table.open(game);
}

/** Not "practice", since a win counts. The date tells apart the days that are caught up. */
function titleOfDay() {
  const date = new Date(day).toLocaleDateString(locale, {
    day: "numeric",
    month: "short",
    timeZone: "UTC",
  });
  return gettext("Daily · %(date)s", { date });
}

/** @param {Game} game */
function end(game) {
  showWhatAWinCountsFor();
  showResult(game);
}

/** The sheet may stay open until the deal has changed. */
function showWhatAWinCountsFor() {
  const left = Date.parse(day) + DAY_MS - (table.live?.now ?? Date.now());
  const note =
    left > 0
      ? gettext("Try the same cards again: a win today still counts for your streak.")
      : gettext("Try the same cards again: a win still counts for the month's medal.");
  write("result-note", note);
  clearTimeout(dayTimer);
  if (left > 0) dayTimer = setTimeout(showWhatAWinCountsFor, left);
}

async function tryAgain() {
  const game = await post(route, { draw: table.live?.game.rules.draw });
  history.replaceState(null, "", `/games/${game.id}/`);
  open(game);
}

bindDialogs({ welcome: false });
bindRequest(byId("result-again"), tryAgain);
bindGiveUp(table, [byId("resign")], () =>
  table.live?.game.deadline
    ? gettext(
        "Give up? You can try the same cards again, but only this try is compared with other players.",
      )
    : gettext("Give up this game?"),
);
if (pageData("game")) {
  open(pageData("game"));
} else {
  const { draw, is_practice: isPractice } = pageData("start");
  // "Start the daily" was pressed on an old page, after the attempt was used in another tab.
  const isStale = isPractice && location.pathname.startsWith("/daily/today/");
  const options = {
    route,
    draw,
    notStarted: isPractice
      ? gettext("Nothing has started yet. A game on this deal is now practice.")
      : gettext("Nothing has started yet. A first attempt is timed from its deal."),
    startLabel: isPractice ? gettext("Play this deal") : gettext("Start the daily"),
    backLabel: gettext("Back to the daily"),
    open,
  };
  startTimedGame(options, () => !isStale && wasStartPressed(day));
}
