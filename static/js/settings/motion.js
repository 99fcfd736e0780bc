/** How fast the cards move. */

import { prefersReducedMotion } from "../lib/dom.js";
import { preferences } from "./preferences.js";

/** @type {Record<string, number>} */
const PACES = { slow: 2, normal: 1, fast: 0.5, none: 0 };

/** What an animation's usual duration is multiplied by. At 0, nothing is animated. */
export const pace = () => (prefersReducedMotion() ? 0 : (PACES[preferences.animations] ?? 1));
