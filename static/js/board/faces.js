/** Card faces, as SVG 100 wide and 140 high, drawn in the current text colour. */

/** @import { Card } from "../game/types.js" */
import { boldFace } from "./bold-faces.js";
import { COURTS } from "./courts.js";
import { rankGlyph, suitGlyph } from "./glyphs.js";

const [LEFT, MIDDLE, RIGHT] = [32, 50, 68];
const [TOP, CENTRE, BOTTOM] = [35, 70, 105];

/** @param {number[]} rows */
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(TOP, BOTTOM),
  3: singles(TOP, CENTRE, BOTTOM),
  4: pairs(TOP, BOTTOM),
  5: [...pairs(TOP, BOTTOM), ...singles(CENTRE)],
  6: pairs(TOP, CENTRE, BOTTOM),
  7: [...pairs(TOP, CENTRE, BOTTOM), ...singles(52.5)],
  8: [...pairs(TOP, CENTRE, BOTTOM), ...singles(52.5, 87.5)],
  9: [...pairs(TOP, 58.3, 81.7, BOTTOM), ...singles(CENTRE)],
  T: [...pairs(TOP, 58.3, 81.7, BOTTOM), ...singles(46.7, 93.3)],
};

// Some forced dark modes allow no opting out. They darken backgrounds but leave drawings alone, so
// the paper is drawn too, or the black suits would vanish. board.css gives it its colour.
const PAPER = '<rect class="paper" width="100" height="140" rx="8" fill="none"/>';

/** @param {string} half */
const bothWays = (half) => `${half}<g transform="rotate(180 50 70)">${half}</g>`;

/**
 * Each face has its suit both beside and below the rank, so that it reads whether the card is
 * covered from below, in a column, or from the right, in the waste's fan.
 * @param {Card} card
 * @param {boolean} large Whether to draw the face for small cards, with its large index.
 * @param {string} set "bold", or else the classic faces.
 */
export function faceSvg([rank, suit], large, set) {
  const draw = set === "bold" ? boldFace : large ? largeFace : classicFace;
  const art = draw(rank, suit, large);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" aria-hidden="true">${PAPER}${art}</svg>`;
}

/** @param {string} rank @param {string} suit */
function classicFace(rank, suit) {
  const index = rankGlyph(rank, 7.5, 7, 15.5) + suitGlyph(suit, 12.7, 33, 12);
  return bothWays(index + suitGlyph(suit, 87.5, 14.5, 15)) + classicCentre(rank, suit);
}

/** @param {string} rank @param {string} suit */
function classicCentre(rank, suit) {
  if (rank === "A") return suitGlyph(suit, 50, 70, 50);
  if (rank in PIPS) {
    return PIPS[rank].map(([x, y]) => suitGlyph(suit, x, y, y > CENTRE ? -18 : 18)).join("");
  }
  return `<rect x="23" y="10" width="54" height="120" rx="4" fill="#f6ecd4"/>
    ${bothWays(`<g transform="translate(50 12.2)">${COURTS[rank]}</g>`)}
    <path d="M24 70h52" stroke="#e2ab3f" stroke-width="2.5"/>`;
}

/** @param {string} rank @param {string} suit */
function largeFace(rank, suit) {
  const centre =
    rank in COURTS
      ? `<g transform="translate(57 50) scale(1.45)">${COURTS[rank]}</g>`
      : suitGlyph(suit, 62, 100, 58);
  const index = rankGlyph(rank, 10, 7, 27) + suitGlyph(suit, 18, 63, 22);
  return centre + index + suitGlyph(suit, 77, 20.5, 31);
}
