import { gettext } from "./i18n.js";

/**
 * Translates a generated name. Those arrive in English, since all viewers share one frame.
 * @param {string} name
 */
export function localName(name) {
  if (name === "A former player") return gettext("A former player");
  if (name === "A banned player") return gettext("A banned player");
  const number = name.match(/^Guest (\d+)$/)?.[1];
  return number ? gettext("Guest %(number)s", { number }) : name;
}
