/** The home page: solo games, one after another. */

import { postAsPlayer, reasonOf } from "../net/api.js";
import { byId, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { preferences } from "../site/preferences.js";
import { bindCopyButton } from "../site/share.js";
import { bindDialogs } from "../table/dialogs.js";
import { NewGameDialog } from "../table/new-game.js";
import { offer } from "../table/notices.js";
import { showResult } from "../table/result.js";
import { Table } from "../table/table.js";

const SETTLE_PATIENCE_MS = 3000;

const table = new Table((game) => {
  byId("result-challenge").hidden = game.moves === 0;
  showResult(game);
});
const newGame = new NewGameDialog(start);
let starting = false;

/** Starts a game, resigning the one on the table. @param {Record<string, unknown>} request */
async function start(request) {
  if (starting) return;
  starting = true;
  try {
    // Moves still on their way count for the old game, and may even win it.
    const patience = new Promise((resolve) => setTimeout(resolve, SETTLE_PATIENCE_MS));
    await Promise.race([table.live?.settled(), patience]);
    const replaces = table.live?.game.id;
    const game = await postAsPlayer("games/", { ...request, replaces, or_random: true });
    byId("result", HTMLDialogElement).close();
    table.open(game);
    if (request.deal === "winnable" && game.deal.source === "random") {
      const news = gettext("The solver is not ready yet, so this is a random deal.");
      table.tell(news, { [gettext("Try for a winnable one")]: () => startOrSayWhy(request) });
    }
  } finally {
    starting = false;
  }
}

/** @param {Record<string, unknown>} request */
async function startOrSayWhy(request) {
  try {
    await start(request);
  } catch (error) {
    byId("result", HTMLDialogElement).close();
    offer(reasonOf(error), { [gettext("Try again")]: () => startOrSayWhy(request) });
  }
}

const sameDeal = () => ({ again: table.live?.game.id });

bindDialogs();
byId("new").addEventListener("click", () => newGame.open(table.live?.game));
byId("new-again").addEventListener("click", () => newGame.attempt(sameDeal()));
byId("result-new").addEventListener("click", () => startOrSayWhy(preferences.newGame));
byId("result-again").addEventListener("click", () => startOrSayWhy(sameDeal()));

bindCopyButton(
  byId("result-challenge"),
  () => `${location.origin}/challenge/${table.live?.game.id}/`,
);

const resumed = pageData("game");
if (resumed) table.open(resumed);
else startOrSayWhy(preferences.newGame);
