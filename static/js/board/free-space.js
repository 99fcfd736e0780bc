/** Finds room among the cards for a message. Arithmetic only. */

/** @import { Box } from "./layout.js" */
import { clamp, overlap } from "./layout.js";

const NARROWEST = 180;
const NARROWEST_IF_CRAMPED = 120;

/**
 * A place that covers no obstacle, as near to the middle of the area's bottom as can be.
 * @param {Box} area
 * @param {Box[][]} choices Lists of obstacles: each is tried if the one before leaves no room. If
 *   none does, the place is too low for the message, which has to scroll.
 * @param {(widest: number) => {width: number, height: number}} measure The message's size.
 * @returns {Box}
 */
export function findRoom(area, choices, measure) {
  const natural = measure(area.width);
  const centre = area.x + area.width / 2;
  /** @param {Box} free */
  function placeIn(free) {
    const { width, height } = free.width < natural.width ? measure(free.width) : natural;
    const shown = Math.min(height, free.height);
    const x = clamp(centre - width / 2, free.x, free.x + free.width - width);
    const y = free.y + free.height - shown;
    const distance = Math.abs(x + width / 2 - centre) + area.y + area.height - y;
    return { x, y, width, height: shown, cut: height - shown, distance };
  }

  let best = placeIn(area);
  for (const obstacles of choices) {
    const narrowest = obstacles === choices.at(-1) ? NARROWEST_IF_CRAMPED : NARROWEST;
    const [place] = freeBoxes(area, obstacles)
      .filter(({ width }) => width >= Math.min(narrowest, natural.width))
      .map(placeIn)
      .sort((a, b) => a.cut - b.cut || a.distance - b.distance);
    if (place?.cut === 0) return place;
    best = place ?? best;
  }
  return best;
}

/** The largest boxes in the area that touch no obstacle. @param {Box} area @param {Box[]} obstacles */
function freeBoxes(area, obstacles) {
  let free = [area];
  for (const obstacle of obstacles) {
    free = free
      .flatMap((box) => (overlap(box, obstacle) > 0 ? around(obstacle, box) : [box]))
      .filter((box, i, all) => !all.some((other, j) => j < i && contains(other, box)))
      .filter((box, i, all) => !all.some((other, j) => j > i && contains(other, box)));
  }
  return free;
}

/** What is left of a box on each side of an obstacle. @param {Box} obstacle @param {Box} box */
function around({ x, y, width, height }, box) {
  return [
    { ...box, width: x - box.x },
    { ...box, height: y - box.y },
    { ...box, x: x + width, width: box.x + box.width - x - width },
    { ...box, y: y + height, height: box.y + box.height - y - height },
  ].filter((side) => side.width > 0 && side.height > 0);
}

/** @param {Box} outer @param {Box} inner */
const contains = (outer, inner) => overlap(outer, inner) >= inner.width * inner.height - 0.01;
