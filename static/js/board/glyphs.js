/** Ranks and suits as paths, so that cards look the same whatever fonts a device has. */

/** Pen strokes, 12 wide and 18 high. @type {Record<string, string>} */
const RANK_STROKES = {
  A: "M0 18 6 0l6 18M2.2 12.5h7.6",
  2: "M1 4.5C1-1.3 11-1.5 11 4.8 11 9 4 12.5 1 18h10.5",
  3: "M1.2 0h9.3L5.2 7C13 6.5 13 18 5.6 18 3.4 18 1.6 17 .7 15.2",
  4: "M8.8 18V0L.3 13H12",
  5: "M10.3 0H2.5L1.6 8C6 5 11.3 7 11.3 12.2 11.3 19 3 19.6.8 15.4",
  6: "M8.5 0C4 2.5.7 7 .7 12.6a5.3 5.4 0 1 0 10.6 0 5.3 5.4 0 1 0-10.6 0",
  7: "M.7 0h10.6L4.2 18",
  8: "M6 8.2a4.4 4.1 0 0 1 0-8.2 4.4 4.1 0 0 1 0 8.2 5.3 4.9 0 0 0 0 9.8 5.3 4.9 0 0 0 0-9.8",
  9: "M3.5 18C8 15.5 11.3 11 11.3 5.4a5.3 5.4 0 1 0-10.6 0 5.3 5.4 0 1 0 10.6 0",
  T: "M-1.5 2.5 1.2 0v18M6 5a4.2 5 0 0 1 8.4 0v8A4.2 5 0 0 1 6 13z",
  J: "M4.5 0H10v13c0 6.6-9 6.6-9 .5",
  Q: "M0 7a6 7 0 0 1 12 0v4a6 7 0 0 1-12 0zm7 6 5.5 6",
  K: "M1.3 0v18M11 0 1.3 11M5 7.3 11.6 18",
};

/** Outlines, 20 across, centred on the origin. @type {Record<string, string>} */
const SUIT_OUTLINES = {
  C: "M-2.6-1.6a4.7 4.7 0 1 1 5.2 0A4.7 4.7 0 1 1 1 4q.3 4 2.8 6h-7.6q2.5-2 2.8-6a4.7 4.7 0 1 1-1.6-5.6z",
  D: "M0-10.5Q3.4-4.6 8.2 0 3.4 4.6 0 10.5-3.4 4.6-8.2 0-3.4-4.6 0-10.5z",
  H: "M0 9.7C-3 5.5-9.5 1.5-9.5-4c0-6.5 7.7-7 9.5-.8C1.8-11 9.5-10.5 9.5-4 9.5 1.5 3 5.5 0 9.7z",
  S: "M0-10.3C3-6 9.3-2.7 9.3 2.2 9.3 7.3 3 8 1 4q.3 4 2.8 6h-7.6q2.5-2 2.8-6c-2 4-8.3 3.3-8.3-1.8C-9.3-2.7-3-6 0-10.3z",
};

/**
 * @param {string} rank
 * @param {number} x Its left edge.
 * @param {number} y Its top edge.
 * @param {number} height
 * @param {number} pen How thick its strokes are, at a height of 18.
 */
export const rankGlyph = (rank, x, y, height, pen = 3) =>
  `<path d="${RANK_STROKES[rank]}" transform="translate(${x} ${y}) scale(${height / 18})" fill="none"
    stroke="currentColor" stroke-width="${pen}" stroke-linecap="round" stroke-linejoin="round"/>`;

/**
 * @param {string} suit
 * @param {number} x Its centre.
 * @param {number} y
 * @param {number} size Negative turns it upside down.
 */
export const suitGlyph = (suit, x, y, size, fill = "currentColor") =>
  `<path d="${SUIT_OUTLINES[suit]}" transform="translate(${x} ${y}) scale(${size / 20})" fill="${fill}"/>`;
