/** @import { Rules } from "../game/types.js" */
import { gettext } from "./i18n.js";

/** As "4:07", or "1:04:07". @param {number} ms */
export function clock(ms) {
  const seconds = Math.floor(ms / 1000);
  const [h, m, s] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  /** @param {number} part */
  const two = (part) => String(part).padStart(2, "0");
  return h ? `${h}:${two(m)}:${two(s)}` : `${m}:${two(s)}`;
}

/** @param {number} score @param {Rules} rules */
export const points = (score, { scoring }) =>
  `${score < 0 ? "−" : ""}${scoring === "vegas" ? "$" : ""}${Math.abs(score)}`;

/** A share from 0 to 1, as "45%". @param {number} share */
export const percent = (share) => gettext("%(percent)s%", { percent: Math.round(100 * share) });

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** @param {number} value @param {boolean | null} isProvisional */
export const rating = (value, isProvisional) => `${value}${isProvisional ? "?" : ""}`;
