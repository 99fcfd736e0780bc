/** The bold set of faces: white on a field of the suit's colour, with geometric courts. */

import { rankGlyph, suitGlyph } from "./glyphs.js";

const WHITE = "#fffdf7";
const GOLD = "#f6cd5f";
const PEN = 3.6;

// The paper shows round the field, and parts a card from the one that it covers.
const FIELD = `<rect x="2" y="2" width="96" height="136" rx="6.5" fill="currentColor"/>
  <path d="M98 48v83.5a6.5 6.5 0 0 1-6.5 6.5H8z" fill="#fff" opacity=".1"/>`;

/** @param {string} white @param {string} gold @param {string} features */
const portrait = (white, gold, features) =>
  `<path d="${white}" fill="${WHITE}"/><path d="${gold}" fill="${GOLD}"/>
  <path d="M-6-1v1M6-1v1${features}" fill="none" stroke="currentColor" stroke-width="3" stroke-linecap="round"/>`;

/** Each is 50 wide and 64 high, centred on the origin. @type {Record<string, string>} */
const PORTRAITS = {
  J: portrait(
    "M-15-9h30V3a15 15 0 0 1-30 0zM4-23Q8-34 23-32 20-22 4-23z",
    "M-21-11q-2-14 17-14 19 0 22 14zM-20 31l7-13L0 23l13-5 7 13L0 27z",
    "M-4 9q4 3 8 0",
  ),
  Q: portrait(
    "M0-11Q4-4 14-3v6a14 15 0 0 1-28 0v-6q10-1 14-8z",
    "M-15-13-21-28q10 9 14 6L0-33l7 11q4 3 14-6l-6 15zM-16-10H-3q-4 5-13 5V4q0 12 11 16-6 11-20 7 5-16 9-37zM16-10H3q4 5 13 5V4q0 12-11 16 6 11 20 7-5-16-9-37z",
    "M-2 10q2 1.5 4 0",
  ),
  K: portrait(
    "M-17-9h34v21L0 33l-17-21z",
    "M-18-11-23-31l13 9L0-34l10 12 13-9-5 20z",
    "M-11 11q7 1 11-4 4 5 11 4M0 16v5",
  ),
};

/** @param {string} rank @param {string} suit @param {boolean} large */
export function boldFace(rank, suit, large) {
  const [x, y] = large ? [62, 99] : [54, 82];
  const centre =
    rank in PORTRAITS
      ? `<g transform="translate(${x} ${y}) scale(${large ? 1.05 : 1.25})">${PORTRAITS[rank]}</g>`
      : suitGlyph(suit, x, y, large ? 54 : 62, rank === "A" ? GOLD : WHITE);
  const index = large
    ? rankGlyph(rank, 11, 9, 25, PEN) + suitGlyph(suit, 19, 62, 22) + suitGlyph(suit, 77, 21.5, 29)
    : rankGlyph(rank, 8, 7.5, 15, PEN) +
      suitGlyph(suit, 13, 34, 13) +
      suitGlyph(suit, 85.5, 15, 16);
  return `${FIELD}${centre}<g color="${WHITE}">${index}</g>`;
}
