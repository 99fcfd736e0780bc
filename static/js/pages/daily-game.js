/** A game on a daily deal. If the page came with none, it starts one now that it has loaded. */

/** @import { Game } from "../game/types.js" */
import { ApiError, postAsPlayer, reasonOf } from "../net/api.js";
import { byId, pageData, write } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { clearStartMark, isStartMarked } from "../site/start-mark.js";
import { bindDialogs, offerWelcome } from "../table/dialogs.js";
import { offer, withdrawOffer } from "../table/notices.js";
import { bindResign } from "../table/resign.js";
import { showResult } from "../table/result.js";
import { Table } from "../table/table.js";

const table = new Table(showResult);
const back = byId("back", HTMLAnchorElement);
const resign = byId("resign", HTMLButtonElement);

/** @param {Game} game */
function open(game) {
  const question = game.ranked
    ? gettext("Resign? Your attempt is ranked as it stands.")
    : gettext("End this game?");
  write("back", game.ranked ? gettext("See your rank") : gettext("Back to the daily"));
  if (!game.deadline) offerWelcome(); // a dialog must not use up a ranked attempt's time
  resign.disabled = false;
  bindResign(table, question, () => byId("result", HTMLDialogElement).showModal());
  table.open(game);
}

/**
 * Asks for the day by its date, so that a wait past midnight cannot use up the next day's attempt.
 * @param {() => boolean} isWanted
 */
async function start(isWanted) {
  const { day, draw, is_practice: isPractice } = pageData("start");
  const notStarted = isPractice
    ? gettext("Nothing has started yet. A game on this deal is now practice.")
    : gettext("Nothing has started yet. A first attempt is timed from its deal.");
  const label = isPractice ? gettext("Practise this deal") : gettext("Start the daily");
  resign.disabled = true;
  let hasLeft = false;
  addEventListener("pagehide", () => (hasLeft = true), { once: true }); // Back may revive the page
  async function whenSeen() {
    while (document.hidden) {
      await new Promise((next) =>
        document.addEventListener("visibilitychange", next, { once: true }),
      );
    }
    if (!hasLeft && isWanted()) return;
    clearStartMark();
    throw new ApiError("unwanted", notStarted);
  }

  withdrawOffer();
  try {
    const game = await postAsPlayer(`daily/${day}/games/`, { draw }, whenSeen);
    clearStartMark();
    history.replaceState(null, "", `/games/${game.id}/`);
    if (game.deal.source === "practice")
      byId("deal-name").dataset.title = gettext("Daily practice");
    open(game);
  } catch (error) {
    offer(reasonOf(error), {
      [gettext("Back to the daily")]: () => location.assign(back.href),
      [label]: () => start(() => true),
    });
  }
}

bindDialogs({ welcome: false });
if (pageData("game")) {
  open(pageData("game"));
} else {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const { day, is_practice: isPractice } = pageData("start");
  // "Start the daily" was pressed, on a page from before the attempt was made elsewhere.
  const isStale = isPractice && location.pathname.startsWith("/daily/today/");
  start(() => arrival?.type !== "back_forward" && !isStale && isStartMarked(day));
}
