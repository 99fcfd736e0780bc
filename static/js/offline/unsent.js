/** The dialog that lists the games which are not on the server, to save, send again or discard. */

/** @import { SavedGame } from "./saved-games.js" */
import { byId } from "../lib/dom.js";
import { gettext, locale } from "../lib/i18n.js";
import { delays, uploadOf } from "./outbox.js";
import { isOwn } from "./owner.js";
import { deleteGame, saveGame, unsentGames } from "./saved-games.js";

/** Why the server does not have this game. @param {SavedGame} record */
export function whyUnsent(record) {
  const [refusal, delay] = [record.refusal, delays.get(record.id)];
  // Translators: The reason is a whole sentence.
  if (refusal) return gettext("The server refused this game. %(reason)s", { reason: refusal });
  if (!isOwn(record)) return gettext("Whoever played this game is no longer logged in here.");
  // Translators: The reason is a whole sentence.
  if (delay) return gettext("This game waits to be sent. %(reason)s", { reason: delay });
  return gettext("This offline game goes to your history when the signal returns.");
}

export class UnsentDialog {
  #dialog = byId("unsent", HTMLDialogElement);
  /** What the list shows. It is drawn only when that changes, so that it keeps the focus. */
  #shown = "";
  #onChange;

  /** @param {() => void} onChange Called when a game is discarded, or is to be sent again. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  open() {
    this.#draw();
    this.#dialog.showModal();
  }

  refresh() {
    if (this.#dialog.open) this.#draw();
  }

  #draw() {
    const records = unsentGames();
    const wanted = JSON.stringify(records.map((record) => [record.id, whyUnsent(record)]));
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    byId("unsent-none").hidden = records.length > 0;
    byId("unsent-games").replaceChildren(...records.map((record) => this.#rowFor(record)));
  }

  /** @param {SavedGame} record */
  #rowFor(record) {
    const row = document.importNode(byId("unsent-game", HTMLTemplateElement).content, true);
    /** @param {string} name */
    const part = (name) => /** @type {HTMLElement} */ (row.querySelector(`[data-part=${name}]`));
    part("name").textContent = gettext("Offline deal %(number)s", { number: record.number });
    part("date").textContent = new Date(record.playedAt).toLocaleString(locale, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    part("reason").textContent = whyUnsent(record);
    part("save").addEventListener("click", () => saveAsFile(record));
    part("retry").hidden = !(record.refusal && isOwn(record));
    part("retry").addEventListener("click", () => {
      saveGame({ ...record, refusal: undefined });
      this.#changed();
    });
    part("discard").addEventListener("click", () => {
      deleteGame(record.id);
      this.#changed();
    });
    return row;
  }

  #changed() {
    this.#draw();
    byId("unsent-title").focus(); // the button that had it is gone
    this.#onChange();
  }
}

/** @param {SavedGame} record */
function saveAsFile(record) {
  const contents = {
    played_at: new Date(record.playedAt).toISOString(),
    refusal: record.refusal ?? null,
    deck: record.deck.join(" "),
    game: uploadOf(record),
  };
  const link = document.createElement("a");
  link.download = `offline-${record.number}.json`;
  link.href = `data:application/json,${encodeURIComponent(`${JSON.stringify(contents)}\n`)}`;
  link.click();
}
