/** The New dialog: reads its options into a request for a game. */

/** @import { Game } from "../game/types.js" */
import { reasonOf } from "../net/api.js";
import { byId } from "../site/dom.js";
import { gettext, pgettext } from "../site/i18n.js";
import { prefer, preferences } from "../site/preferences.js";
import { optionsIn } from "./options.js";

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
    const { max_recycles = "default", ...others } = preferences.newGame;
    const chosen = { ...others, recycles: max_recycles ?? "unlimited" };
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
      byId("new-error").textContent = reasonOf(error);
      return false;
    }
  }

  async #submit() {
    const options = optionsIn(new FormData(this.#form));
    const deal = this.#field("deal").value;
    const number = dealNumber(this.#field("number").value);
    if (deal === "number" && !number) {
      byId("new-error").textContent = gettext("Type a whole number from 1 to %(last)s.", {
        last: LAST_DEAL_NUMBER,
      });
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
    const { draw, scoring } = optionsIn(new FormData(this.#form));
    byId("usual-recycles").textContent = usualRecycles(draw, scoring);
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

/** @param {number} draw @param {string} scoring */
function usualRecycles(draw, scoring) {
  if (scoring !== "vegas") return pgettext("number of recycles", "Usual (any)");
  return draw === 1
    ? pgettext("number of recycles", "Usual (none)")
    : pgettext("number of recycles", "Usual (2)");
}

/** Reads "#1,234" and "1 234" as 1234. @param {string} text */
function dealNumber(text) {
  const plain = text.normalize("NFKC").trim().replace(/^#\s*/, "");
  if (!/^\d+$|^\d{1,3}([\s,.'’_]\d{3})+$/.test(plain)) return null;
  const number = Number(plain.replace(/\D/g, ""));
  return number <= LAST_DEAL_NUMBER ? number : null;
}
