/**
 * Chooses from the numbers of winnable deals that come with the page. They are in
 * games/offline/deals.json, which `python -m scripts.offline_deals` writes.
 */

/** @import { Rules } from "../game/types.js" */
import { load, save } from "../lib/storage.js";

const KEY = "klondike.offline-supply";

/** @typedef {{rules: Rules, numbers: Record<string, number[]>}[]} WinnableDeals */

/**
 * The next deal's number, or none if no deal was proved winnable with so few recycles. Each list is
 * dealt in turn from a random start, so a deal comes again only after all the others.
 * @param {WinnableDeals} deals @param {Rules} rules @param {string} difficulty
 */
export function takeWinnable(deals, rules, difficulty) {
  const proved = deals.find((each) => holdsUnder(each.rules, rules));
  if (!proved) return undefined;
  const numbers = proved.numbers[difficulty];
  const [list, taken] = [`${rules.draw} ${proved.rules.scoring} ${difficulty}`, load(KEY)];
  const last = taken[list] ?? Math.floor(Math.random() * numbers.length);
  const next = (last + 1) % numbers.length;
  save(KEY, { ...taken, [list]: next });
  return numbers[next];
}

/** A win stays legal with more recycles, and with moves off the foundations, which Vegas forbids.
 * @param {Rules} proved @param {Rules} rules */
const holdsUnder = (proved, rules) =>
  proved.draw === rules.draw &&
  (proved.scoring === rules.scoring || proved.scoring === "vegas") &&
  (proved.max_recycles ?? Infinity) <= (rules.max_recycles ?? Infinity);
