/** The court figures: busts 54 wide and 58 high, with the origin at the top centre. */

const GOLD = "#e2ab3f";
const SKIN = "#f7dcc0";
const INK = "#27303f";
const BLUE = "#35618f";
const WHITE = "#fffdf7";

/** @param {string} d @param {string} fill */
const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** @param {string} d @param {string} colour @param {number} width */
const line = (d, colour, width) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;

/** @param {string} colour @param {number} size @param {number[][]} places */
const dots = (colour, size, places) =>
  line(places.map(([x, y]) => `M${x} ${y}h0`).join(""), colour, size);

const ROBE = shape("M-26 58v-5q0-12 17-15H9q17 3 17 15v5z", "currentColor");
const HEAD = shape("M-9 17H9v10a9 10.5 0 0 1-18 0z", SKIN);
const EYES = line("M-3.8 25v.6M3.8 25v.6", INK, 1.9);

/** @type {Record<string, string>} */
export const COURTS = {
  J: [
    shape("M-12 18h24l1.5 14q-6 3-13.5 0-7.5 3-13.5 0z", "#8a5630"),
    ROBE,
    shape("M-8 38H8l3 20h-22z", BLUE),
    shape("M-4 34h8l8 5-6 6-6-4-6 4-6-6z", WHITE),
    line("M-17 45v11.5M17 45v11.5", GOLD, 2.6),
    dots(GOLD, 3, [
      [0, 47],
      [0, 53],
    ]),
    HEAD,
    EYES,
    line("M-2.5 31.5q2.5 2 5 0", INK, 1.1),
    shape("M5 15Q9 2 23 3 21 14 5 15z", GOLD),
    shape("M-12 19q-7-9 6-11 16-2 18 11z", "currentColor"),
    line("M-11 18.5h22", BLUE, 3.6),
  ].join(""),
  Q: [
    shape("M-11 16h22q3 10 7 19-1 8-18 8t-18-8q4-9 7-19z", "#c47f35"),
    ROBE,
    shape("M-14 39.5 0 58l14-18.5L9 38H-9z", BLUE),
    line("M-14 41 0 56.5 14 41", GOLD, 2.4),
    shape("M-3.5 34h7v3L9 38.5q-9 13-18 0l5.5-1.5z", SKIN),
    dots(WHITE, 2.8, [
      [-7.5, 41.5],
      [-4, 44.5],
      [0, 45.6],
      [4, 44.5],
      [7.5, 41.5],
    ]),
    HEAD,
    shape("M-10 16h20v10Q3 23 0 18q-3 5-10 8z", "#c47f35"),
    EYES,
    shape("M-2.8 31.5h5.6q-2.8 3.6-5.6 0z", "#c2343f"),
    shape("M-10.5 17-13 8q5 6 7 3L0 5l6 6q2 3 7-3l-2.5 9z", GOLD),
    dots("currentColor", 3.4, [
      [-13, 7],
      [0, 4.5],
      [13, 7],
    ]),
  ].join(""),
  K: [
    shape("M-11.5 17h23l2.5 17h-28z", "#aeb6c2"),
    ROBE,
    shape("M-17 40.5-9 38H9l8 2.5L10 58h-20z", WHITE),
    shape("M-6 40H6v18H-6z", BLUE),
    line("M-17 41.5-10.5 57M17 41.5 10.5 57", GOLD, 2.4),
    dots(GOLD, 4.5, [[0, 53]]),
    HEAD,
    shape("M-9.5 27q3 4 9.5 2 6.5 2 9.5-2Q11 40 0 47q-11-7-9.5-20z", "#aeb6c2"),
    line("M-2.2 33.5h4.4", INK, 1.1),
    EYES,
    shape("M-12 19-15 5l8.5 6.5L0 2.5l6.5 9L15 5l-3 14z", GOLD),
    dots("currentColor", 3, [
      [-7, 15.5],
      [0, 15.5],
      [7, 15.5],
    ]),
  ].join(""),
};
