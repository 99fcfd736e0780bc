/**
 * The result sheet at the end of a game. It takes the toolbar's place, and the board shrinks to
 * fit, so that it never covers a card or the cascade. The rest of the page stays in use.
 */

import { byId, write } from "../lib/dom.js";
import { formatScore, formatTime } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
/** @import { Game } from "../game/types.js" */
import { inSheet } from "../settings/view.js";
import { clearNews, showNews } from "./news.js";
import { hidePrompt, showPrompt } from "./notices.js";
import { dealName } from "./status.js";

/** @type {{game: Game, leave?: () => void} | undefined} Until the next deal. */
let shown;

export function bindResult() {
  byId("result-close").addEventListener("click", close);
  byId("result").addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !inSheet()) close(); // there, Escape hides the whole game
  });
}

/**
 * In the spreadsheet it is only a line, with a button that opens the rest.
 * @param {Game} game
 * @param {object} [options]
 * @param {string} [options.title]
 * @param {boolean} [options.isPublic] Whether the solver may look at its cards yet.
 * @param {() => void} [options.leave] What closing does, on a page with results of its own.
 */
export function showResult(game, { title, isPublic = game.allows_hints, leave } = {}) {
  const sheet = byId("result");
  const won = game.status === "won";
  shown = { game, leave };
  sheet.dataset.status = game.status;
  write("result-title", title ?? titleOf(game));
  write("result-summary", summaryOf(game));
  write("result-score", formatScore(game.score, game.rules));
  write("result-time", formatTime(game.ms));
  write("result-moves", String(game.moves));
  // The main button comes last, for the eye and for the Tab key.
  const main = sheet.querySelector(`[data-main-if=${game.status}]`);
  for (const button of sheet.querySelectorAll("[data-main-if]"))
    button.classList.toggle("primary", button === main);
  main?.parentElement?.append(main);
  byId("result-review").hidden = Boolean(leave);
  byId("result-solution").hidden = won || !isPublic;
  linkResultTo(game.kind === "offline" ? undefined : game.id);
  if (inSheet()) offerDetails(game);
  else reopenResult();
}

/** Adds what needs the server. An offline game has no id there until it is sent.
 * @param {string | undefined} id */
export function linkResultTo(id) {
  byId("result").classList.toggle("unsent", !id);
  byId("result-review", HTMLAnchorElement).href = `/replays/${id}/#review`;
  byId("result-solution", HTMLAnchorElement).href = `/replays/${id}/#solution`;
  if (id && shown) showNews(id);
}

export function reopenResult() {
  if (!shown) return;
  hidePrompt();
  setOpen(true);
  takeFocus();
}

/** @returns {boolean} Whether it had the focus. */
export function hideResult() {
  const hadFocus = byId("result").contains(document.activeElement);
  shown = undefined;
  clearNews();
  setOpen(false);
  return hadFocus;
}

/** @param {Game} game */
export const cardsHome = ({ board }) =>
  Object.values(board.foundations).reduce((sum, height) => sum + height);

function close() {
  if (!shown) return;
  if (shown.leave) return shown.leave();
  setOpen(false);
  offerDetails(shown.game);
  byId("offer").querySelector("button")?.focus();
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  byId("result").hidden = !isOpen;
  document.body.classList.toggle("showing-result", isOpen);
}

/** So that a screen reader reads it. Nothing outside a modal dialog can have the focus. */
function takeFocus() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return dialog.addEventListener("close", takeFocus, { once: true });
  const target = byId("result").querySelector("[data-takes-focus], .primary");
  if (target instanceof HTMLElement) target.focus();
}

/** @param {Game} game */
function offerDetails(game) {
  const message = inSheet() ? disguisedTitleOf(game) : titleOf(game);
  showPrompt(message, { [gettext("Details")]: reopenResult });
}

/** @param {Game} game */
function summaryOf(game) {
  if (game.status === "won")
    return gettext("%(deal)s · draw %(draw)s", { deal: dealName(game), draw: game.rules.draw });
  return ngettext(
    "%(count)s of 52 cards reached the foundations.",
    "%(count)s of 52 cards reached the foundations.",
    cardsHome(game),
  );
}

/** @param {Game} game */
const ranOutOfTime = ({ clock_at, deadline }) =>
  clock_at && deadline && Date.parse(clock_at) >= Date.parse(deadline);

/** @param {Game} game */
function titleOf(game) {
  if (game.status === "won") return gettext("You won!");
  return ranOutOfTime(game) ? gettext("Out of time") : gettext("Game over");
}

/** @param {Game} game */
function disguisedTitleOf(game) {
  const { score } = game;
  if (game.status === "won")
    return pgettext("spreadsheet disguise", "All items reconciled. Total: %(score)s.", { score });
  return ranOutOfTime(game)
    ? pgettext("spreadsheet disguise", "The deadline has passed. Total: %(score)s.", { score })
    : pgettext("spreadsheet disguise", "Sheet closed. Total: %(score)s.", { score });
}
