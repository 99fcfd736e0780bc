/** What to say of a player's tier once a game has changed their rating. */

import { gettext, ngettext } from "../lib/i18n.js";

/**
 * @typedef {object} Climb
 * @property {number} rating
 * @property {number} games
 * @property {number} games_to_go
 * @property {{name: string, lowest: number}[]} tiers The lowest first.
 */

const GAMES_FOR_A_TIER = 15;

/**
 * A provisional rating crosses a tier every other game, so that is no news.
 * @param {Climb} climb @param {number} change What the last game did to the rating.
 * @returns {[headline: string, wayOn: string]}
 */
export function tierNews({ rating, games, games_to_go: toGo, tiers }, change) {
  /** @param {number} value */
  const placeOf = (value) => tiers.slice(1).filter(({ lowest }) => value >= lowest).length;
  const [now, before] = [placeOf(rating), placeOf(rating - change)];
  const tier = tiers[now].name;
  if (toGo > 0) {
    return [
      gettext("On course for: %(tier)s", { tier }),
      ngettext(
        "Provisional for %(count)s more game.",
        "Provisional for %(count)s more games.",
        toGo,
      ),
    ];
  }
  const way = wayTo(tiers[now + 1], rating);
  if (games === GAMES_FOR_A_TIER) return [gettext("Your first tier: %(tier)s", { tier }), way];
  if (now > before) return [gettext("Up a tier: %(tier)s", { tier }), way];
  if (now < before) return [gettext("Down a tier: %(tier)s", { tier }), way];
  return [tier, way];
}

/** @param {Climb["tiers"][number] | undefined} next @param {number} rating */
function wayTo(next, rating) {
  if (!next) return gettext("There is no higher tier.");
  return ngettext(
    "%(count)s point to reach %(tier)s.",
    "%(count)s points to reach %(tier)s.",
    next.lowest - rating,
    { tier: next.name },
  );
}
