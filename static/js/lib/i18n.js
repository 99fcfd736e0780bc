/**
 * Translation, under the names that `makemessages -d djangojs` extracts. A page that is not in
 * English loads Django's catalog before any module; without one, the source text is used.
 *
 * Pass each message as one plain string literal, or xgettext silently skips it. Placeholders are
 * named, as in "Deal %(number)s".
 */

/**
 * @typedef {Record<string, string | number>} Values
 *
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(context: string, text: string) => string} pgettext
 * @property {(singular: string, plural: string, count: number) => string} ngettext
 */

/** @type {Catalog} */
const ENGLISH = {
  gettext: (text) => text,
  pgettext: (_context, text) => text,
  ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
};

const catalog = /** @type {{django?: Catalog}} */ (globalThis).django ?? ENGLISH;

const language = globalThis.document?.documentElement.lang ?? "en";
/** For dates and numbers: the page's language, as the reader's region writes it. */
export const locale =
  globalThis.navigator?.languages?.find((each) => each.split("-")[0] === language) ?? language;

/** @param {string} text @param {Values} [values] */
export function gettext(text, values) {
  return interpolate(catalog.gettext(text), values);
}

/**
 * For text whose meaning a translator cannot tell without a context.
 * @param {string} context @param {string} text @param {Values} [values]
 */
export function pgettext(context, text, values) {
  return interpolate(catalog.pgettext(context, text), values);
}

/**
 * Picks the plural form for a count, which also fills the placeholder `%(count)s`.
 * @param {string} singular @param {string} plural @param {number} count @param {Values} [values]
 */
export function ngettext(singular, plural, count, values) {
  return interpolate(catalog.ngettext(singular, plural, count), { count, ...values });
}

/** Fills named placeholders, without escaping. @param {string} text @param {Values} values */
function interpolate(text, values = {}) {
  return text.replace(/%\((\w+)\)s/g, (placeholder, name) => String(values[name] ?? placeholder));
}
