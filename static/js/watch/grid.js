/** How several tables share a screen. Sizes are in pixels, and follow static/css/watch.css. */

const GAP = 12;
const SHORTEST_ROW = 130;
// A table is at least this many card widths across and down.
const [ACROSS, DOWN] = [7.6, 4.8];

/** @param {number} size @param {number} parts */
const share = (size, parts) => (size - GAP * (parts - 1)) / parts;

/**
 * The number of columns that gives the largest cards.
 * @param {number} count @param {number} width @param {number} height
 * @param {number} heading The height of the name above each table.
 */
export function columnsFor(count, width, height, heading) {
  /** @param {number} columns */
  function merit(columns) {
    const row = share(height, Math.ceil(count / columns));
    const card = Math.min(
      share(width, columns) / ACROSS,
      (Math.max(row, SHORTEST_ROW) - heading) / DOWN,
    );
    return card * Math.min(1, row / SHORTEST_ROW); // less, by how much has to be scrolled to
  }
  const choices = Array.from({ length: count }, (_, index) => index + 1);
  return choices.reduce((best, each) => (merit(each) > merit(best) ? each : best), 1);
}
