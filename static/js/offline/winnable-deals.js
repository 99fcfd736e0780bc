/** Chooses from the winnable deals that come with the page (scripts/offline_deals.py). */

/** @import { Rules } from "../game/types.js" */
import { load, save } from "../lib/storage.js";

const KEY = "klondike.offline-supply";

/** @typedef {{rules: Rules, numbers: Record<string, number[]>}[]} Supply */

/**
 * The next deal's number, or none if no deal was proved winnable with so few recycles. Each list is
 * dealt in turn from a random start, so a deal comes again only after all the others.
 * @param {Supply} supply @param {Rules} rules @param {string} difficulty
 */
export function takeWinnable(supply, rules, difficulty) {
  const proved = supply.find((each) => holdsUnder(each.rules, rules));
  if (!proved) return undefined;
  const numbers = proved.numbers[difficulty];
  const [sort, taken] = [`${rules.draw} ${proved.rules.scoring} ${difficulty}`, load(KEY)];
  const last = taken[sort] ?? Math.floor(Math.random() * numbers.length);
  const next = (last + 1) % numbers.length;
  save(KEY, { ...taken, [sort]: next });
  return numbers[next];
}

/** A win stays legal with more recycles, and with the take-backs that Vegas bars.
 * @param {Rules} proved @param {Rules} rules */
const holdsUnder = (proved, rules) =>
  proved.draw === rules.draw &&
  (proved.scoring === rules.scoring || proved.scoring === "vegas") &&
  (proved.max_recycles ?? Infinity) <= (rules.max_recycles ?? Infinity);
