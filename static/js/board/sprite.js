/** One card's element. It is made once, and from then on only moved and turned. */

/** @import { Pile } from "../game/piles.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Point } from "./layout.js" */
import { nameOf } from "../game/cards.js";
import { make } from "../lib/dom.js";
import { pace } from "../settings/motion.js";
import { faceSvg } from "./faces.js";

/** @typedef {Point & {pile: Pile, face: Card | null, buried: boolean, large: boolean, faces: string}} Place */

export class Sprite {
  /** @type {Place | null} Its destination. A delayed move there may not have started yet. */
  place = null;
  z = 0;
  #front = make("div", "front");
  #drawnFace = "";
  #delayTimer = 0;
  element = make("div", "card", make("div", "back"), this.#front);

  /**
   * @param {Place} place
   * @param {number} z
   * @param {number} delay Milliseconds before it leaves.
   */
  goTo(place, z, delay) {
    const keepsWaiting = this.#delayTimer && place.pile === this.place?.pile;
    this.place = place;
    this.z = z;
    if (keepsWaiting) return;
    clearTimeout(this.#delayTimer);
    this.#delayTimer = delay ? setTimeout(() => this.#render(), delay) : 0;
    if (!delay) this.#render();
  }

  /** Offsets it during a drag; null returns it to its place. @param {Point | null} offset */
  hold(offset) {
    this.element.classList.toggle("held", offset !== null);
    if (!this.place) return;
    this.#moveTo(this.place.x + (offset?.x ?? 0), this.place.y + (offset?.y ?? 0));
    this.element.style.zIndex = String(this.z);
  }

  /** Without animations it dims for a moment instead, since the refusal has to show. */
  shake() {
    const sway = [0, -5, 5, -4, 3, 0].map((x) => ({ translate: `${x}px` }));
    this.element.animate(pace() ? sway : { filter: ["brightness(0.7)", "brightness(0.7)"] }, 280);
  }

  #render() {
    this.#delayTimer = 0;
    if (!this.place) return;
    const { x, y, pile, face, buried, large, faces } = this.place;
    const { classList, dataset, style } = this.element;
    if (!classList.contains("held")) this.#moveTo(x, y);
    style.zIndex = String(this.z);
    classList.toggle("up", face !== null);
    classList.toggle("buried", buried);
    dataset.pile = pile;
    if (face) dataset.card = face;
    else delete dataset.card;
    this.element.role = face ? "img" : null;
    this.element.ariaLabel = face && nameOf(face);
    // A card turning face down keeps its picture, which shows until it is edge on.
    if (face && this.#drawnFace !== face + large + faces) {
      this.#drawnFace = face + large + faces;
      this.#front.dataset.suit = face[1];
      this.#front.innerHTML = faceSvg(face, large, faces);
    }
  }

  /** @param {number} x @param {number} y */
  #moveTo(x, y) {
    this.element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  }
}
