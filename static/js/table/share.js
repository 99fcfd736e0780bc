/** @import { Table } from "./table.js" */
import { copyText } from "../lib/copy-button.js";
import { gettext } from "../lib/i18n.js";
import { dealPath, linkWaits } from "./deal-link.js";

/**
 * Makes a button copy a link to the deal on the table.
 * @param {Table} table @param {HTMLElement} button @param {(note: string) => void} tell
 */
export function bindShare(table, button, tell) {
  button.addEventListener("click", async () => {
    const game = table.live?.game;
    if (!game || !(await copyText(location.origin + dealPath(game)))) return;
    tell(
      linkWaits(game)
        ? gettext("Link copied. It gives no card away: it opens once this game is over.")
        : gettext("Link copied"),
    );
  });
}
