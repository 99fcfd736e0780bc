/** Checks, in the browser, that a deal is the one that the server committed to. */

/** @import { Game, Replay } from "../game/types.js" */
import { sha256 } from "../lib/digest.js";
import { gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";

const KEY = "klondike.commitments";
const GAMES_REMEMBERED = 100;

/** Stores the commitment sent at the start, to check the deck against later. @param {Game} game */
export function rememberCommitment({ id, commitment }) {
  const known = load(KEY);
  if (id in known) return;
  const latest = Object.entries(known).slice(1 - GAMES_REMEMBERED);
  save(KEY, Object.fromEntries([...latest, [id, commitment]]));
}

/** @param {Replay} replay @returns {Promise<string>} What the check found. */
export async function checkCommitment({ id, deck, salt, commitment }) {
  if (!deck) return gettext("The deck is still secret, so it cannot be checked yet.");
  if (!crypto.subtle) return gettext("This browser can run the check only over HTTPS.");
  const hex = await sha256(`${salt} ${deck}`);
  const noted = load(KEY)[id];
  if (hex !== (noted ?? commitment))
    return gettext("Warning: these cards do not match the game's fingerprint.");
  return noted
    ? gettext("Checked: the cards were not changed while you played.")
    : gettext("Checked in this browser: the cards match the game's fingerprint.");
}
