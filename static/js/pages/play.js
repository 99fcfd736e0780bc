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

const SETTLE_TIMEOUT_MS = 3000;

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
    const timeout = new Promise((resolve) => setTimeout(resolve, SETTLE_TIMEOUT_MS));
    await Promise.race([table.live?.settled(), timeout]);
    const replaces = table.live?.game.id;
    const game = await postAsPlayer("games/", { ...request, replaces, or_random: true });
    byId("result", HTMLDialogElement).close();
    table.open(game);
    if (request.deal === "winnable" && game.deal.source === "random") {
      const message = gettext("The solver is not ready yet, so this is a random deal.");
      table.tell(message, { [gettext("Try for a winnable one")]: () => startOrShowError(request) });
    }
  } finally {
    starting = false;
  }
}

/** @param {Record<string, unknown>} request */
async function startOrShowError(request) {
  try {
    await start(request);
  } catch (error) {
    byId("result", HTMLDialogElement).close();
    offer(reasonOf(error), { [gettext("Try again")]: () => startOrShowError(request) });
  }
}

const sameDeal = () => ({ again: table.live?.game.id });

bindDialogs();
byId("new").addEventListener("click", () => newGame.open(table.live?.game));
byId("new-again").addEventListener("click", () => newGame.attempt(sameDeal()));
byId("result-new").addEventListener("click", () => startOrShowError(preferences.newGame));
byId("result-again").addEventListener("click", () => startOrShowError(sameDeal()));

bindCopyButton(
  byId("result-challenge"),
  () => `${location.origin}/challenge/${table.live?.game.id}/`,
);

const resumed = pageData("game");
if (resumed) table.open(resumed);
else startOrShowError(preferences.newGame);
