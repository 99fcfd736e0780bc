/** Standings on a page or a wall: as a table, as progress bars, and as a podium. */

import { make } from "../lib/dom.js";
import { decimal } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
/** @import { Standing } from "./types.js" */
import { localName } from "../lib/names.js";
import { nameplate } from "../races/racers.js";
import { resultInWords } from "./words.js";

const MOST_ON_THE_PODIUM = 5; // with ties

/**
 * A row, whether of an event or of a race.
 * @typedef {object} StandingRow
 * @property {number | null} rank None until they have a place.
 * @property {() => HTMLElement} plate
 * @property {boolean} isMine
 * @property {number} home
 * @property {string} result
 * @property {string} points
 */

/** @param {Standing} standing @param {Standing | null} [me] @returns {StandingRow} */
export function rowOf({ rank, player, label, entrant, withdrawn, latest, points }, me) {
  function plate() {
    const name = nameplate(
      { name: localName(player), label, seat: entrant },
      { seat: me?.entrant ?? null },
    );
    if (withdrawn) name.append(" ", make("span", "tag", gettext("Withdrawn")));
    return name;
  }
  return {
    rank: points ? rank : null,
    plate,
    isMine: entrant === me?.entrant,
    home: latest?.home ?? 0,
    result: resultInWords(latest),
    points: decimal(points),
  };
}

/** @param {StandingRow} row */
export function tableRow({ rank, plate, isMine, result, points }) {
  const cells = [make("td", "", String(rank ?? "")), make("td", "wide", plate())];
  cells.push(make("td", "", result), make("td", "", make("b", "", points)));
  return make("tr", isMine ? "mine" : "", ...cells);
}

/** @param {StandingRow} row */
export function progressRow({ rank, plate, isMine, home, result, points }) {
  const bar = make("span", "progress-bar");
  bar.style.setProperty("--done", String(home / 52));
  const [place, total] = [make("span", "place", String(rank ?? "")), make("b", "total", points)];
  const figures = make("span", "progress-figures", result);
  return make("li", isMine ? "mine" : "", place, plate(), total, bar, figures);
}

/** @param {StandingRow[]} rows */
export const podiumOf = (rows) =>
  rows.filter(({ rank }) => rank && rank <= 3).slice(0, MOST_ON_THE_PODIUM);

/** @param {StandingRow} row */
export function podiumStep({ rank, plate, points }) {
  const step = make("span", "step", make("b", "", String(rank)));
  return make("li", `place-${rank}`, plate(), make("span", "total", points), step);
}

/** Replaces only the children that differ, so that a reader keeps their place. @param {Element} list @param {Element[]} rows */
export function showRows(list, rows) {
  while (list.children.length > rows.length) list.lastElementChild?.remove();
  for (const [index, row] of rows.entries()) {
    const old = list.children[index];
    if (!old) list.append(row);
    else if (!old.isEqualNode(row)) old.replaceWith(row);
  }
}
