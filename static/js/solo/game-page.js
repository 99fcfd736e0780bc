/** The home page: solo games, one after another. */

import { arrivalType } from "../lib/arrival.js";
import { byId, pageData } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
/** @import { Game } from "../game/types.js" */
import { ApiError, get, postAsPlayer, reasonOf } from "../net/api.js";
import { bindChallengeButton } from "../races/challenge-button.js";
import { preferences } from "../settings/preferences.js";
import { homePath } from "../settings/view.js";
import { bindCasualControls } from "../table/casual.js";
import { bindDialogs } from "../table/dialogs.js";
import { showPrompt } from "../table/notices.js";
import { hideResult, showResult } from "../table/result.js";
import { Table } from "../table/table.js";
import {
  goOffline,
  markResultSeen,
  offerOtherGames,
  offerReview,
  reviewOf,
  wasResultSeen,
  welcomeBack,
} from "./reminders.js";

const SETTLE_TIMEOUT_MS = 3000;

/** @type {Record<string, unknown> | null} On a deal's own page: the request that starts it. */
const link = pageData("link");
/** @type {Game | null} */
const resumed = pageData("game");
/** @type {string | undefined} The game whose result this tab was showing, if it has come back. */
const endedBefore = arrivalType() === "navigate" ? undefined : history.state?.ended;

const table = new Table((game) => {
  if (table.live?.endedHere || game.id === endedBefore) {
    // So that a reload, or Back from the review, comes to this result and not to another deal.
    history.replaceState({ ended: game.id }, "", isLinked() ? null : homePath());
    markResultSeen(game);
    byId("result-challenge").hidden = !game.allows_hints; // secret cards cannot be raced
    return showResult(game);
  }
  if (starting) return;
  if (link && game.id === resumed?.id && resumed.status !== "playing") {
    markResultSeen(game);
    const won = game.status === "won";
    return showPrompt(
      won ? gettext("You have won this deal.") : gettext("You have played this deal."),
      {
        ...reviewOf(game),
        [gettext("Play it again")]: () => startOrShowError(link),
      },
    );
  }
  // The player has likely gone on to another game there, which a new one here would hide.
  showPrompt(gettext("This game has ended in another tab, or on another device."), {
    ...reviewOf(game),
    [gettext("Play on")]: () => location.assign(homePath()),
  });
});
const isLinked = () => Boolean(link) && location.pathname !== homePath();
/** @type {Promise<void> | undefined} */
let starting;

/** Deals, unless a request is already pending. @param {Record<string, unknown>} request */
function start(request) {
  showBusy(true);
  starting ??= deal(request).finally(() => {
    starting = undefined;
    showBusy(false);
  });
  return starting;
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  for (const id of ["new-dialog", "result"]) byId(id).ariaBusy = String(isBusy);
}

/** Starts a game, ending the one on the table. @param {Record<string, unknown>} request */
async function deal(request) {
  // Unconfirmed moves count for the old game, and may even win it.
  const timeout = new Promise((resolve) => setTimeout(resolve, SETTLE_TIMEOUT_MS));
  await Promise.race([table.live?.settled(), timeout]);
  const replacesNone = request === link || table.live?.connection === "refused";
  const old = replacesNone ? undefined : table.live?.game;
  const isUnseenWin = old?.can_finish || (old?.status === "won" && !wasResultSeen(old));
  const body = { ...request, replaces: old?.id, or_random: true };
  const game = await postAsPlayer("games/", body, whileStillWanted());
  // The URL may be the old game's. A deal's own URL stays, to be shared or reloaded.
  const leavesLink = isLinked() && request !== link;
  history.replaceState(null, "", request === link ? null : homePath());
  table.open(game);
  if (old && isUnseenWin) {
    offerReview(table.prompts, { id: old.id, status: "won" });
  } else if (request.deal === "winnable" && game.deal.source === "random") {
    table.prompts.pinClosable(
      gettext("The solver is not ready or is busy, so this is a random deal."),
      { [gettext("Try for a winnable one")]: () => startOrShowError(request) },
    );
  } else if (!game.allows_hints) {
    table.prompts.pinClosable(
      gettext("This deal opens like one that is still in play, so it has no hints or review yet."),
    );
  } else if (!old) {
    welcomeBack(table.prompts);
  } else if (leavesLink) {
    offerOtherGames(table.prompts);
  }
}

/** A deal that waits for a busy server must not resign a game that the player has gone back to. */
function whileStillWanted() {
  const dialog = byId("new-dialog", HTMLDialogElement);
  const [wasAsked, lastMove] = [dialog.open, table.live?.seq];
  return async () => {
    const hasGoneBack = (wasAsked && !dialog.open) || table.live?.seq !== lastMove;
    if (hasGoneBack && table.live?.isOpen) throw new ApiError("unwanted", "");
  };
}

/** @param {Record<string, unknown>} request */
async function startOrShowError(request) {
  try {
    await start(request);
  } catch (error) {
    if (!reasonOf(error)) return;
    hideResult();
    const isOffline = error instanceof ApiError && error.code === "offline";
    showPrompt(reasonOf(error), {
      ...(isOffline &&
        navigator.serviceWorker?.controller && { [gettext("Play offline")]: goOffline }),
      [gettext("Try again")]: () => startOrShowError(request),
    });
  }
}

bindDialogs({ welcome: !pageData("other-games") }); // the welcome would hide their prompt
bindCasualControls(table, start);
byId("result-new").addEventListener("click", () => startOrShowError(preferences.newGame));
byId("result-again").addEventListener("click", () =>
  startOrShowError({ again: table.live?.game.id }),
);

bindChallengeButton(byId("result-challenge"), () => table.live?.game.id);

if (resumed) {
  table.open(resumed);
  if (resumed.status === "playing") welcomeBack(table.prompts);
} else {
  const dealFirst = () => startOrShowError(link ?? preferences.newGame);
  if (endedBefore) get(`games/${endedBefore}/`).then((game) => table.open(game), dealFirst);
  else dealFirst();
}
