/** The result dialog at the end of a game. */

import { byId } from "../lib/dom.js";
import { clock, points } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
/** @import { Game } from "../game/types.js" */
import { inSheet } from "../settings/view.js";
import { offer } from "./notices.js";
import { dealName } from "./status.js";

/**
 * Opens the dialog, unless the player is busy in another. Either way a prompt leads back to it.
 * @param {Game} game
 * @param {{review?: string}} labels With one for the review, it is offered even if hints were not.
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
  byId("result-score").textContent = points(game.score, game.rules);
  byId("result-time").textContent = clock(game.ms);
  byId("result-moves").textContent = String(game.moves);
  const review = byId("result-review", HTMLAnchorElement);
  const reviewLabel = labels.review ?? (game.allows_hints && pgettext("noun", "Review"));
  review.href = `/replays/${game.id}/${reviewLabel ? "#review" : ""}`;
  review.textContent = reviewLabel || pgettext("noun", "Replay");
  const dialog = byId("result", HTMLDialogElement);
  offer(inSheet() ? disguisedTitleOf(game) : title, {
    [gettext("Details")]: () => dialog.showModal(),
  });
  if (!inSheet()) openInTurn(dialog, byId("offer").firstChild);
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

/** @param {HTMLDialogElement} dialog @param {Node | null} prompt It goes when a new game comes. */
function openInTurn(dialog, prompt) {
  if (!prompt?.isConnected) return;
  const other = document.querySelector("dialog[open]");
  if (other) other.addEventListener("close", () => openInTurn(dialog, prompt), { once: true });
  else dialog.showModal();
}
