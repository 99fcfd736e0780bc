/** The graph of a game's chances, drawn above the scrubber and on the same scale. */

/** @import { Analysis } from "./types.js" */
import { byId, make } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

export class ChanceGraph {
  #element = byId("chances");
  #plot = byId("chances-plot");
  #chances;
  #steps;

  /** @param {Analysis} analysis @param {number} steps @param {(step: number) => void} jump */
  constructor({ chances, mistakes }, steps, jump) {
    this.#chances = chances;
    this.#steps = Math.max(steps, 1);
    const points = chances.map(({ seq, chance }) => `${this.#across(seq)},${100 - 100 * chance}`);
    this.#plot.querySelector("polyline")?.setAttribute("points", points.join(" "));
    this.#plot
      .querySelector("polygon")
      ?.setAttribute("points", `0,100 ${points.join(" ")} 100,100`);
    for (const { seq, chance } of mistakes) {
      const dot = make("i", "dot");
      dot.style.left = `${this.#across(seq - 1)}%`;
      dot.style.bottom = `${100 * chance}%`;
      this.#plot.append(dot);
    }
    this.#plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      jump(Math.round((this.#steps * (clientX - left)) / width));
    });
    this.#element.classList.add("drawn");
  }

  /** @param {number} step @param {boolean} isInVariation Whether the board shows a variation. */
  show(step, isInVariation) {
    this.#element.classList.toggle("elsewhere", isInVariation);
    const { chance } = this.#chances.findLast(({ seq }) => seq <= step) ?? this.#chances[0];
    byId("chance").textContent = gettext("Chance to win: %(chance)s", { chance: percent(chance) });
    byId("chances-cursor").style.left = `${this.#across(step)}%`;
  }

  /** @param {number} step */
  #across(step) {
    return (100 * step) / this.#steps;
  }
}
