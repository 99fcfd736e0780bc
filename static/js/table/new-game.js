/** The New dialog: reads its options into a request for a game. */

import { byId, write } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
/** @import { Game, Rules } from "../game/types.js" */
import { ApiError, reasonOf } from "../net/api.js";
import { preferences, setPreferences } from "../settings/preferences.js";
import { dealPath, readDealLink } from "./deal-link.js";
import { optionsIn, usualLimit } from "./options.js";

// As on the server. A browser also limits the body of a `keepalive` request.
const LONGEST_DECK = 20_000;
/** Of the fields under "More options". */
const DEFAULTS = { deal: "winnable", scoring: "standard", recycles: "default" };

export class NewGameDialog {
  #dialog = byId("new-dialog", HTMLDialogElement);
  #form = byId("new-form", HTMLFormElement);
  #start;
  /** @type {Game | undefined} */
  #current;

  /** @param {(request: Record<string, unknown>) => Promise<void>} start */
  constructor(start) {
    this.#start = start;
    this.#form.addEventListener("change", () => this.#showChoices());
    for (const field of [this.#field("deck"), this.#field("number")])
      field.addEventListener("input", () => this.#takeRulesFromLink(field.value));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    byId("new-again").addEventListener("click", () =>
      this.#tryStart(() => ({ ...optionsIn(new FormData(this.#form)), again: this.#current?.id })),
    );
    byId("new-open").addEventListener("click", () => this.#field("file").click());
    this.#field("file").addEventListener("change", () => this.#readFile());
  }

  /** @param {Game | undefined} current */
  open(current) {
    // The rules start as those on the table, or "Same deal again" would silently change them.
    this.#choose({ ...preferences.newGame, ...current?.rules });
    if (current?.deal.numbering && current.id !== this.#current?.id) {
      this.#field("numbering").value = current.deal.numbering;
      this.#field("number").value = current.deal.number_text ?? "";
    }
    this.#current = current;
    const canLose = current?.status === "playing" && !current.can_finish;
    byId("new-resigns").hidden = !(canLose && current.seq > 0);
    byId("new-give-up").hidden = !canLose;
    byId("this-game").hidden = !current;
    write("share-note", "");
    byId("new-more", HTMLDetailsElement).open = Object.entries(DEFAULTS).some(
      ([name, value]) => this.#field(name).value !== value,
    );
    this.#dialog.showModal();
  }

  /** Fills in the form. @param {Partial<Rules>} choices */
  #choose({ max_recycles, ...others }) {
    const isUsual = [undefined, usualLimit(others)].includes(max_recycles);
    const chosen = { ...others, recycles: isUsual ? "default" : (max_recycles ?? "unlimited") };
    for (const [name, value] of Object.entries(chosen)) this.#field(name).value = String(value);
    this.#showChoices();
  }

  /** @param {string} text */
  #takeRulesFromLink(text) {
    const link = readDealLink(text);
    if (link) this.#choose(link.rules);
  }

  /** Runs a request, and keeps the dialog open with the reason if it fails.
   * @param {() => Record<string, unknown>} requestOf */
  async #tryStart(requestOf) {
    try {
      await this.#start(requestOf());
      this.#dialog.close();
      return true;
    } catch (error) {
      write("new-error", reasonOf(error));
      return false;
    }
  }

  async #submit() {
    const deal = this.#field("deal").value;
    if (deal === "number" || deal === "deck") {
      const link = readDealLink(this.#field(deal).value);
      // Only the link's own page can tell what that game's cards are, or that they are secret.
      if (link?.game) location.assign(dealPath({ id: link.game, deal: {}, rules: link.rules }));
      else this.#tryStart(() => this.#chosenDeal(link));
    } else {
      const options = optionsIn(new FormData(this.#form));
      const difficulty = deal === "winnable" ? this.#field("difficulty").value : null;
      const newGame = { ...options, deal, ...(difficulty && { difficulty }) };
      if (await this.#tryStart(() => newGame)) setPreferences({ newGame });
    }
  }

  /** The numbered or typed deal, with its options. @param {ReturnType<typeof readDealLink>} link */
  #chosenDeal(link) {
    const options = optionsIn(new FormData(this.#form));
    if (link?.number) return { ...options, number: link.number, numbering: link.numbering };
    const [deck, numbering] = [this.#field("deck").value, this.#field("numbering").value];
    if (this.#field("deal").value === "deck") {
      if (deck.length <= LONGEST_DECK) return { ...options, deck };
      throw new ApiError("malformed", gettext("That is too long to be one deal."));
    }
    const number = dealNumber(this.#field("number").value);
    if (number) return { ...options, number, numbering };
    throw new ApiError("malformed", gettext("Type a whole number, from 1."));
  }

  #readFile() {
    const [input, reader] = [this.#field("file"), new FileReader()];
    const [file] = input.files ?? [];
    if (!file) return;
    reader.addEventListener("loadend", () => {
      if (reader.error) write("new-error", gettext("That file could not be read."));
      else this.#field("deck").value = String(reader.result);
      input.value = ""; // so that the same file can be chosen again
    });
    reader.readAsText(file.slice(0, 4 * LONGEST_DECK)); // enough to be refused as too long
  }

  #showChoices() {
    byId("usual-recycles").textContent = usualInWords(optionsIn(new FormData(this.#form)));
    for (const part of this.#form.querySelectorAll("[data-for-deal]")) {
      const deals = part.getAttribute("data-for-deal")?.split(" ");
      part.toggleAttribute("hidden", !deals?.includes(this.#field("deal").value));
    }
    write("new-error", "");
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }
}

/** @param {Partial<Rules>} options */
function usualInWords(options) {
  const limit = usualLimit(options);
  if (limit === null) return pgettext("number of recycles", "Default (no limit)");
  return limit
    ? pgettext("number of recycles", "Default (2)")
    : pgettext("number of recycles", "Default (none)");
}

/** Reads "Game #1,234" and "1 234" as 1234. PySolFC writes long ones with dashes. @param {string} text */
function dealNumber(text) {
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(/^(\p{L}+\s+)*#?\s*/u, "");
  if (!/^\d+$|^\d{4,}(-\d{4,})+$|^\d{1,3}([\s,.'’_]\d{3})+$/.test(plain)) return null;
  return plain.replace(/\D/g, ""); // as text, since a long one would be rounded
}
