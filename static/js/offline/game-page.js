/** The offline table. The service worker also shows it in place of any page that cannot be reached. */

import { byId, pageData, write } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
/** @import { SavedGame } from "./saved-games.js" */
import { reasonOf } from "../net/api.js";
import { preferences } from "../settings/preferences.js";
import { homePath } from "../settings/view.js";
import { bindCasualControls } from "../table/casual.js";
import { bindDialogs, offerWelcome } from "../table/dialogs.js";
import { showPrompt, showToast } from "../table/notices.js";
import { linkResultTo, showResult } from "../table/result.js";
import { Table } from "../table/table.js";
import { isServerUp, watchConnection } from "./connectivity.js";
import { dealGame } from "./dealer.js";
import { hasKeptPuzzles } from "./kept-puzzles.js";
import { LocalServer } from "./local-server.js";
import { hasAnythingToSend, stored, synchronise } from "./outbox.js";
import {
  gameInProgress,
  isUnsaved,
  refusedGames,
  savedGameOf,
  unsentGames,
} from "./saved-games.js";
import { UnsentDialog, whyUnsent } from "./unsent.js";

const PATH = "/offline/";
const UNSAVED = gettext(
  "This browser has no room to keep this game. It is kept only while this page stays open.",
);

const table = new Table((game) => {
  showResult(game, { isPublic: true });
  showUploadStatus();
});
const unsent = new UnsentDialog(() => {
  // The table may still show a prompt about refused games.
  if (table.live?.isOpen && refusedGames().length === 0) table.prompts.dismiss();
  checkConnection();
});
/** @type {LocalServer | undefined} */
let server;
/** @type {boolean | undefined} Starts as false if this page replaced one that failed. */
let isOnline = location.pathname === PATH ? undefined : false;
/** @type {string | undefined} The game whose player has been told that it is not saved. */
let warnedOf;
/** This page is the same for everyone, so it must ask the server who is playing. */
let isOwnerKnown = false;
let hasAskedToPersist = false;

const openPuzzles = () => location.assign("/puzzles/next/");

/** A prompt's button for the puzzles, if they will open. */
const puzzlesChoice = async () =>
  (await hasKeptPuzzles()) ? { [gettext("Puzzles")]: openPuzzles } : {};

async function checkConnection() {
  const isUp = await isServerUp();
  if (isUp && isOnline === false) offerOnlinePlay();
  isOnline = isUp;
  if (isUp && (!isOwnerKnown || hasAnythingToSend())) isOwnerKnown = await synchronise();
  showUploadStatus();
  unsent.refresh();
}

/** Deals, and ends the game on the table. @param {Record<string, unknown>} request */
async function start(request) {
  const again = request.again ? { number: server?.record.number } : {};
  const record = await dealGame({ ...request, ...again }, pageData("supply"));
  const ended = server;
  open(record);
  ended?.end();
  if (ended) checkConnection();
}

/** @param {SavedGame} record */
function open(record) {
  server = new LocalServer(record, afterMove);
  const { state } = server;
  table.open(state.game, { socket: server, state });
}

/** The player's usual options may have no winnable deal here, and then any deal will do. */
async function startAsUsual() {
  try {
    await start(preferences.newGame);
  } catch (error) {
    await start({ ...preferences.newGame, deal: "random" });
    showToast(reasonOf(error));
  }
}

function afterMove() {
  // Not sooner, since a browser may ask the player. It rejects where storage is blocked.
  if (!hasAskedToPersist) navigator.storage.persist().catch(() => {});
  hasAskedToPersist = true;
  const { id = "", isOver } = server?.record ?? {};
  if (isOver) {
    checkConnection();
  } else if (isUnsaved(id) && warnedOf !== id) {
    warnedOf = id;
    showToast(UNSAVED);
  }
}

/** Shows, on the result sheet, whether the game has been uploaded. */
function showUploadStatus() {
  const id = server?.record.id ?? "";
  linkResultTo(stored.get(id)?.id);
  byId("result-unsent").hidden = !unsentGames().some((record) => record.id === id);
  byId("result-online").hidden = !isOnline;
  write("result-fate", uploadStatusOf(id));
}

/** @param {string} id */
function uploadStatusOf(id) {
  const record = savedGameOf(id);
  if (stored.has(id)) return gettext("This offline game is in your history.");
  if (!record) return gettext("This offline game has been sent from another tab, or discarded.");
  return isUnsaved(id) ? `${whyUnsent(record)} ${UNSAVED}` : whyUnsent(record);
}

function offerRefusedGames() {
  if (!table.live?.isOpen || refusedGames().length === 0) return;
  table.prompts.pinClosable(gettext("This browser holds offline games that the server refused."), {
    [gettext("Unsent games")]: () => unsent.open(),
  });
}

/** Other pages link to the list. The fragment is taken off, so that the link works again. */
function openListIfLinked() {
  if (location.hash !== "#unsent") return;
  history.replaceState(null, "", PATH);
  unsent.open();
}

function offerOnlinePlay() {
  const message = gettext("The signal is back.");
  if (!server) return showPrompt(message, { [gettext("Try again")]: () => location.reload() });
  if (!table.live?.isOpen) return;
  table.prompts.pin(message, {
    [gettext("Play online")]: () =>
      location.pathname === PATH ? location.assign(homePath()) : location.reload(),
    [gettext("Play on")]: () => table.prompts.dismiss(),
  });
}

async function resumeOrDeal() {
  offerWelcome();
  const record = gameInProgress();
  if (record) open(record);
  else await startAsUsual();
}

/** Deals an offline game, and says why the player's online game is not there. */
async function replaceHomePage() {
  const choices = await puzzlesChoice();
  await resumeOrDeal();
  if (!table.live?.isOpen || table.live.game.can_finish) return;
  const message = gettext(
    "There is no signal. A game dealt online waits on the server, with its hidden cards. Here is an offline game meanwhile.",
  );
  const close = () => table.prompts.dismiss();
  table.prompts.pin(message, { ...choices, [pgettext("verb", "Close")]: close });
}

async function replaceOtherPage() {
  showPrompt(gettext("There is no signal, so this page cannot open."), {
    [gettext("Try again")]: () => location.reload(),
    ...(await puzzlesChoice()),
    [gettext("Play offline")]() {
      history.replaceState(null, "", PATH);
      resumeOrDeal();
    },
  });
}

async function startPage() {
  const path = location.pathname;
  if (path === PATH) return resumeOrDeal().then(offerRefusedGames).then(openListIfLinked);
  return path === homePath() || path.startsWith("/games/") ? replaceHomePage() : replaceOtherPage();
}

bindDialogs({ welcome: false });
byId("deal-name").dataset.stake = gettext("Offline game"); // for the sheet's status bar
bindCasualControls(table, start);
byId("result-new").addEventListener("click", ({ detail }) => detail < 2 && startAsUsual());
byId("result-again").addEventListener("click", () =>
  start({ ...server?.record.rules, again: true }),
);
byId("result-unsent").addEventListener("click", () => unsent.open());
byId("to-puzzles").addEventListener("click", openPuzzles);
addEventListener("hashchange", openListIfLinked);
document.body.classList.remove("unready");

if (isSecureContext) {
  hasKeptPuzzles().then((has) => byId("to-puzzles").toggleAttribute("hidden", !has));
  startPage().then(() => watchConnection(checkConnection, () => !isOnline || hasAnythingToSend()));
} else {
  byId("new", HTMLButtonElement).disabled = true;
  showPrompt(gettext("Offline play needs HTTPS, which this site does not use."), {});
}
