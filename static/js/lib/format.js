/** Times, scores and other numbers as text. */

import { gettext, locale } from "./i18n.js";

/** As "4:07", or "1:04:07". @param {number} ms */
export function formatTime(ms) {
  const seconds = Math.floor(ms / 1000);
  const [h, m, s] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  /** @param {number} part */
  const two = (part) => String(part).padStart(2, "0");
  return h ? `${h}:${two(m)}:${two(s)}` : `${m}:${two(s)}`;
}

/** @param {number} score @param {{scoring: string}} rules */
export function formatScore(score, { scoring }) {
  const amount = Math.abs(score);
  // Translators: A score in Vegas scoring, which is in dollars.
  const dollars = gettext("$%(amount)s", { amount });
  return `${score < 0 ? "−" : ""}${scoring === "vegas" ? dollars : amount}`;
}

/** With two decimal places at most. @param {number} value */
export const decimal = (value, minimumFractionDigits = 0) =>
  Number(value.toFixed(2)).toLocaleString(locale, { minimumFractionDigits, useGrouping: false });

/** A share from 0 to 1, as "45%". @param {number} share */
export const percent = (share) => gettext("%(percent)s%", { percent: Math.round(100 * share) });

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** @param {number} value @param {boolean | null} isProvisional */
export const rating = (value, isProvisional) => `${value}${isProvisional ? "?" : ""}`;
