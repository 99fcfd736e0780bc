/** The New dialog: reads its options into a request for a game. */

/** @import { Game, Rules } from "../game/types.js" */
import { reasonOf } from "../net/api.js";
import { byId } from "../site/dom.js";
import { gettext, pgettext } from "../site/i18n.js";
import { prefer, preferences } from "../site/preferences.js";
import { optionsIn, usualLimit } from "./options.js";

const LAST_DEAL_NUMBER = 2 ** 31 - 1;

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
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    byId("new-again").addEventListener("click", () =>
      this.#attempt({ ...optionsIn(new FormData(this.#form)), again: this.#current?.id }),
    );
  }

  /** @param {Game | undefined} current */
  open(current) {
    // The rules start as those on the table, or "Same deal again" would change them unasked.
    const { max_recycles, ...others } = { ...preferences.newGame, ...current?.rules };
    const isUsual = [undefined, usualLimit(others)].includes(max_recycles);
    const chosen = { ...others, recycles: isUsual ? "default" : (max_recycles ?? "unlimited") };
    for (const [name, value] of Object.entries(chosen)) this.#field(name).value = String(value);
    this.#current = current;
    const isLoss = current?.status === "playing" && current.seq > 0 && !current.can_finish;
    byId("new-resigns").hidden = !isLoss;
    byId("new-again").hidden = !current;
    this.#showChoices();
    this.#dialog.showModal();
  }

  /** Runs a request, and keeps the dialog open with the reason if it fails. */
  async #attempt(/** @type {Record<string, unknown>} */ request) {
    try {
      await this.#start(request);
      this.#dialog.close();
      return true;
    } catch (error) {
      showError(reasonOf(error));
      return false;
    }
  }

  async #submit() {
    const options = optionsIn(new FormData(this.#form));
    const deal = this.#field("deal").value;
    const number = dealNumber(this.#field("number").value);
    if (deal === "number" && !number) {
      showError(gettext("Type a whole number from 1 to %(last)s.", { last: LAST_DEAL_NUMBER }));
    } else if (deal === "number") {
      this.#attempt({ ...options, number });
    } else if (deal === "deck") {
      this.#attempt({ ...options, deck: this.#field("deck").value });
    } else {
      const difficulty = deal === "winnable" ? this.#field("difficulty").value : null;
      const newGame = { ...options, deal, ...(difficulty && { difficulty }) };
      if (await this.#attempt(newGame)) prefer({ newGame });
    }
  }

  #showChoices() {
    byId("usual-recycles").textContent = usualInWords(optionsIn(new FormData(this.#form)));
    for (const part of this.#form.querySelectorAll("[data-for-deal]")) {
      part.toggleAttribute(
        "hidden",
        part.getAttribute("data-for-deal") !== this.#field("deal").value,
      );
    }
    byId("new-error").textContent = "";
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }
}

/** @param {string} reason */
function showError(reason) {
  byId("new-error").textContent = reason;
  byId("new-error").scrollIntoView({ block: "nearest" });
}

/** @param {Partial<Rules>} options */
function usualInWords(options) {
  const limit = usualLimit(options);
  if (limit === null) return pgettext("number of recycles", "Usual (any)");
  return limit
    ? pgettext("number of recycles", "Usual (2)")
    : pgettext("number of recycles", "Usual (none)");
}

/** Reads "#1,234" and "1 234" as 1234. @param {string} text */
function dealNumber(text) {
  const plain = text.normalize("NFKC").trim().replace(/^#\s*/, "");
  if (!/^\d+$|^\d{1,3}([\s,.'’_]\d{3})+$/.test(plain)) return null;
  const number = Number(plain.replace(/\D/g, ""));
  return number <= LAST_DEAL_NUMBER ? number : null;
}
