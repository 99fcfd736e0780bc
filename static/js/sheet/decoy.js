/** A made-up budget, which covers the game when the player presses Esc. */

import { pgettext } from "../lib/i18n.js";
import { addressOf, Grid } from "./grid.js";

const MONTHS = [
  pgettext("short month", "Jan"),
  pgettext("short month", "Feb"),
  pgettext("short month", "Mar"),
  pgettext("short month", "Apr"),
  pgettext("short month", "May"),
  pgettext("short month", "Jun"),
];
const MONTHLY_COSTS = [
  { name: pgettext("spreadsheet disguise", "Salaries"), usual: 48200 },
  { name: pgettext("spreadsheet disguise", "Contract"), usual: 9100 },
  { name: pgettext("spreadsheet disguise", "Rent"), usual: 6400 },
  { name: pgettext("spreadsheet disguise", "Travel"), usual: 3150 },
  { name: pgettext("spreadsheet disguise", "Software"), usual: 2780 },
  { name: pgettext("spreadsheet disguise", "Hardware"), usual: 1900 },
  { name: pgettext("spreadsheet disguise", "Training"), usual: 1250 },
  { name: pgettext("spreadsheet disguise", "Legal"), usual: 2100 },
  { name: pgettext("spreadsheet disguise", "Postage"), usual: 340 },
  { name: pgettext("spreadsheet disguise", "Utilities"), usual: 880 },
  { name: pgettext("spreadsheet disguise", "Insurance"), usual: 1420 },
  { name: pgettext("spreadsheet disguise", "Sundries"), usual: 510 },
];

export function makeDecoy() {
  const costs = MONTHLY_COSTS.map(({ usual }, row) =>
    MONTHS.map((_, month) => Math.round(usual * (1 + 0.08 * Math.sin(row * 3 + month * 2)))),
  );
  const totals = MONTHS.map((_, month) => sum(costs.map((row) => row[month])));
  const names = [
    ...MONTHLY_COSTS.map(({ name }) => name),
    pgettext("spreadsheet disguise", "Total"),
  ];
  const { lang } = document.documentElement;
  const grid = new Grid();
  const headings = [
    pgettext("spreadsheet disguise", "Item"),
    ...MONTHS,
    pgettext("year to date", "YTD"),
  ];
  for (const [column, text] of headings.entries()) {
    grid.write(addressOf(column, 1), text, "label");
  }
  for (const [row, figures] of [...costs, totals].entries()) {
    const style = figures === totals ? "label" : "";
    grid.write(addressOf(0, row + 2), names[row], `${style} text`);
    for (const [column, figure] of [...figures, sum(figures)].entries()) {
      grid.write(addressOf(column + 1, row + 2), figure.toLocaleString(lang), style);
    }
  }
  grid.cells.get("H2")?.classList.add("cursor");
  return grid.element;
}

/** @param {number[]} figures */
const sum = (figures) => figures.reduce((total, figure) => total + figure);
