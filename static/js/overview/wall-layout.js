/** How a wall arranges its rows. Sizes are in ems of the smallest type that it may use. */

const ROW_HEIGHT = 2.3; // two lines
const COLUMN_WIDTH = 21; // a place, most names in full, the points and a gap
const LARGEST_SCALE = 1.9;

/**
 * The fewest pages that hold the rows, and the columns that then give the largest type.
 * @param {number} count @param {number} width @param {number} height Infinite if it scrolls.
 * @returns {{pages: number, perPage: number, columns: number, rows: number, scale: number}}
 */
export function layOut(count, width, height) {
  if (height === Infinity) return { pages: 1, perPage: count, columns: 1, rows: count, scale: 1 };
  const mostRows = Math.max(1, Math.floor(height / ROW_HEIGHT));
  const mostColumns = Math.max(1, Math.floor(width / COLUMN_WIDTH));
  const pages = Math.ceil(count / (mostRows * mostColumns)) || 1;
  const perPage = Math.ceil(count / pages) || 1;
  const choices = Array.from({ length: mostColumns }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(perPage / columns);
    const fits = Math.min(height / (rows * ROW_HEIGHT), width / (columns * COLUMN_WIDTH));
    return { pages, perPage, columns, rows, scale: Math.min(fits, LARGEST_SCALE) };
  });
  const best = choices.reduce((best, each) => (each.scale > best.scale ? each : best));
  return { ...best, scale: Math.max(1, best.scale) };
}
