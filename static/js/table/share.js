/** @import { Game } from "../game/types.js" */
/** @import { Table } from "./table.js" */
import { copyText } from "../lib/copy-button.js";
import { gettext } from "../lib/i18n.js";
import { dealPath } from "./deal-link.js";

/**
 * Makes a button copy a link to the deal on the table.
 * @param {Table} table @param {HTMLElement} button @param {(note: string) => void} tell
 */
export function bindShare(table, button, tell) {
  button.addEventListener("click", async () => {
    const game = table.live?.game;
    if (game && (await copyText(location.origin + dealPath(game)))) tell(noteOn(game));
  });
}

/** A link that would show secret cards waits, as in games/solo/views.py. @param {Game} game */
function noteOn({ deal, status, allows_hints }) {
  if (status === "playing" && ["random", "winnable"].includes(deal.source))
    return gettext("Link copied. It gives no card away: it opens once this game is over.");
  if (!allows_hints && !deal.number_text)
    return gettext("Link copied. It opens once nobody is still playing these cards.");
  return gettext("Link copied");
}
