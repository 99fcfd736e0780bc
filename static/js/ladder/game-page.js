/** A ladder game: its stake while it is played, and then the new rating and the next deal. */

import { bindRequest, tryRequest } from "../forms/requests.js";
import { byId, make, pageData, write } from "../lib/dom.js";
import { rating, signed } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
/** @import { Game } from "../game/types.js" */
import { get } from "../net/api.js";
import { bindDialogs } from "../table/dialogs.js";
import { bindResign } from "../table/resign.js";
import { showResult } from "../table/result.js";
import { goToStart, wasStartPressed } from "../table/start-intent.js";
import { Table } from "../table/table.js";
import { startTimedGame } from "../table/timed-start.js";
/** @import { Climb } from "./tier-news.js" */
import { tierNews } from "./tier-news.js";

/**
 * @typedef {Climb & Games} Ladder
 *
 * @typedef {object} Games
 * @property {boolean} provisional
 * @property {string | null} game
 * @property {{win: number, loss: number}} stake
 * @property {{game: string, won: boolean, change: number, rating: number}[]} recent
 */

const RETRY_MS = 3000;
const UNRATED = gettext("You began this game as a guest, so it is unrated.");

const table = new Table(end);
const mode = byId("deal-name").dataset;
const { title } = mode;
const next = byId("next-deal", HTMLButtonElement);

/** @param {Game} game */
function open(game) {
  const question = game.ranked
    ? gettext("Resign? It counts as a loss.")
    : gettext("End this game?");
  bindResign(table, question);
  bindRequest(next, async () => {
    await get(`ladder/?draw=${game.rules.draw}`); // with no connection, stay and say so
    await goToStart(`/ladder/play/?draw=${game.rules.draw}`);
  });
  mode.countsDown = "true";
  table.open(game);
  if (!game.ranked && game.status === "playing") table.prompts.pinClosable(UNRATED);
  withLadder(game, (ladder) => {
    if (ladder.game !== game.id) return;
    mode.stake = gettext("%(win)s or %(loss)s", stakeIn(ladder));
    mode.title = gettext("Ladder: %(stake)s", { stake: mode.stake });
    table.refresh();
  });
}

/** @param {Game} game */
function end(game) {
  mode.title = title;
  delete mode.stake;
  showResult(game, { isPublic: true });
  withLadder(game, (ladder) => {
    byId("new-rating").replaceChildren(...changeBy(game, ladder));
    showOutlook(game, ladder);
    next.disabled = false;
  });
}

/**
 * Retries until it has an answer, since the connection may be down.
 * @param {Game} game @param {(ladder: Ladder) => void} show
 */
function withLadder(game, show) {
  tryRequest(
    async () => show(await get(`ladder/?draw=${game.rules.draw}`)),
    (reason) => {
      write("error", reason);
      setTimeout(withLadder, RETRY_MS, game, show);
    },
  );
}

/** @param {Game} game @param {Ladder} ladder */
function changeBy(game, { recent, provisional }) {
  const step = recent.find((each) => each.game === game.id);
  if (!step) return [game.ranked ? "" : UNRATED];
  return [
    `${gettext("Rating %(rating)s", { rating: rating(step.rating, provisional) })} `,
    make("span", step.won ? "gain" : "drop", signed(step.change)),
  ];
}

/** @param {Game} game @param {Ladder} ladder */
function showOutlook(game, ladder) {
  const sentences = [gettext("The next deal is worth %(win)s or %(loss)s.", stakeIn(ladder))];
  if (!ladder.provisional && document.body.dataset.player === "guest") {
    sentences.unshift(gettext("Only accounts are on the board."));
  }
  const [latest] = ladder.recent;
  if (latest?.game === game.id) {
    const [headline, wayOn] = tierNews(ladder, latest.change);
    byId("tier").replaceChildren(make("b", "", headline));
    sentences.unshift(wayOn);
  }
  write("outlook", sentences.join(" "));
}

/** @param {Ladder} ladder */
const stakeIn = ({ stake }) => ({ win: signed(stake.win), loss: signed(stake.loss) });

bindDialogs({ welcome: false });
if (pageData("game")) {
  open(pageData("game"));
} else {
  const options = {
    route: "ladder/games/",
    draw: pageData("start").draw,
    notStarted: gettext("Nothing has started yet. A ladder game counts once you see its cards."),
    startLabel: gettext("Play a rated game"),
    backLabel: gettext("Back to the ladder"),
    waiting: gettext("Finding a deal for your rating…"),
    open,
  };
  startTimedGame(options, wasStartPressed);
}
