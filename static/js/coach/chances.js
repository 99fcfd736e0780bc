/** The graph of a game's chances, drawn above the scrubber and on the same scale. */

/** @import { Analysis } from "./analysis.js" */
import { byId, make } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

/**
 * @param {Analysis} analysis @param {number} moves @param {(step: number) => void} jump
 * @returns {(step: number, isInVariation: boolean) => void} Marks the step that the board shows.
 */
export function drawChances({ chances, mistakes }, moves, jump) {
  const [plot, steps] = [byId("chances-plot"), Math.max(moves, 1)];
  /** @param {number} step */
  const across = (step) => (100 * step) / steps;
  // A chance holds until the move before the next one, as the caption has it.
  const points = chances
    .flatMap(({ seq, chance }, index) => {
      const until = (chances[index + 1]?.seq ?? seq + 1) - 1;
      return [seq, until].map((step) => `${across(step)},${100 - 100 * chance}`);
    })
    .join(" ");
  plot.querySelector("polyline")?.setAttribute("points", points);
  const area = `${across(chances[0].seq)},100 ${points} 100,100`;
  plot.querySelector("polygon")?.setAttribute("points", area);
  for (const { seq, chance } of mistakes) {
    const dot = plot.appendChild(make("i", "dot"));
    dot.style.left = `${across(seq - 1)}%`;
    dot.style.bottom = `${100 * chance}%`;
    dot.addEventListener("click", (event) => {
      event.stopPropagation(); // a finger is wider than one step
      jump(seq - 1);
    });
  }
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    jump(Math.round((steps * (clientX - left)) / width));
  });
  byId("chances").classList.add("drawn");

  return (step, isInVariation) => {
    byId("chances").classList.toggle("elsewhere", isInVariation);
    const latest = chances.findLast(({ seq }) => seq <= step);
    byId("chance").textContent = latest
      ? gettext("The coach wins %(chance)s of games from here", { chance: percent(latest.chance) })
      : gettext("Copied from an earlier game");
    byId("chances-cursor").style.left = `${across(step)}%`;
  };
}
