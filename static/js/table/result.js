/** The result dialog at the end of a game. */

import { byId } from "../lib/dom.js";
import { formatScore, formatTime } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
/** @import { Game } from "../game/types.js" */
import { inSheet } from "../settings/view.js";
import { showPrompt } from "./notices.js";
import { dealName } from "./status.js";

/**
 * Opens the dialog, after any other that is open. A prompt also links to it.
 * @param {Game} game
 * @param {{review?: string}} labels With a label, the review is offered even without hints.
 */
export function showResult(game, labels = {}) {
  const home = cardsHome(game);
  const won = game.status === "won";
  const title = titleOf(game);
  byId("result-title").textContent = title;
  byId("result-summary").textContent = won
    ? gettext("%(deal)s · draw %(draw)s", { deal: dealName(game), draw: game.rules.draw })
    : ngettext(
        "%(count)s of 52 cards reached the foundations.",
        "%(count)s of 52 cards reached the foundations.",
        home,
      );
  byId("result-score").textContent = formatScore(game.score, game.rules);
  byId("result-time").textContent = formatTime(game.ms);
  byId("result-moves").textContent = String(game.moves);
  const review = byId("result-review", HTMLAnchorElement);
  const reviewLabel = labels.review ?? (game.allows_hints && pgettext("noun", "Review"));
  review.href = `/replays/${game.id}/${reviewLabel ? "#review" : ""}`;
  review.textContent = reviewLabel || pgettext("noun", "Replay");
  const dialog = byId("result", HTMLDialogElement);
  showPrompt(inSheet() ? disguisedTitleOf(game) : title, {
    [gettext("Details")]: () => dialog.showModal(),
  });
  if (!inSheet()) openAfterOthers(dialog, byId("offer").firstChild);
}

/** @param {Game} game */
export const cardsHome = ({ board }) =>
  Object.values(board.foundations).reduce((sum, height) => sum + height);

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

/** @param {HTMLDialogElement} dialog @param {Node | null} prompt A new game removes it. */
function openAfterOthers(dialog, prompt) {
  if (!prompt?.isConnected) return;
  const other = document.querySelector("dialog[open]");
  if (other) other.addEventListener("close", () => openAfterOthers(dialog, prompt), { once: true });
  else dialog.showModal();
}
