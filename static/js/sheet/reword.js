/** Rewords text by a glossary. It knows nothing of the page, or of any one language. */

// Scripts without capitals, such as Chinese, may have no spaces, so a word there needs no boundary.
const LETTER = String.raw`[\p{LC}\p{M}\d_]`;
const BOUNDARY = `(?:(?<!${LETTER})|(?!${LETTER}))`;
// ASCII only, or in Japanese, which has no spaces, it would match the whole sentence.
const ADDRESS = "(?<![!-~])[!-~]*(?:://|@)[!-~]+";
const CODE = /^\p{Lu}{4,}$/u; // such as a room's, which may spell a word
const EMOJI = String.raw`\p{Emoji_Presentation}\ufe0f?`;

/**
 * Makes a function that replaces the glossary's phrases: whole words, the longest phrase first,
 * keeping a first capital. Addresses, codes and the given names stay; other emoji are cut.
 * @param {string[]} glossary Each is one or more entries, as "card = value | cards = values".
 * @returns {(text: string, names?: string[]) => string}
 */
export function rewordBy(glossary) {
  const entries = glossary.flatMap((line) => line.split("|")).map((entry) => entry.split("="));
  const wording = new Map(entries.map(([from, to = from]) => [keyOf(from), to.trim()]));
  const phrases = [...wording.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
  const anyPhrase = `${BOUNDARY}(?:${phrases.map(patternOf).join("|")})${BOUNDARY}`;
  const pattern = new RegExp(`(${ADDRESS})|${anyPhrase}|${EMOJI}`, "giu");

  return (text, names = []) =>
    text.replace(pattern, (found, address, at) => {
      /** @param {string} name */
      const isPartOf = (name) => {
        const start = text.lastIndexOf(name, at);
        return start >= 0 && at + found.length <= start + name.length;
      };
      if (address || CODE.test(found) || names.some(isPartOf)) return found;
      const words = wording.get(keyOf(found)) ?? "";
      const hasCapital = /^\p{Lu}/u.test(found);
      return hasCapital ? words.charAt(0).toUpperCase() + words.slice(1) : words;
    });
}

/** @param {string} phrase */
const keyOf = (phrase) => phrase.trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string} phrase */
const patternOf = (phrase) =>
  phrase.replace(/[\\^$.*+?()[\]{}]/g, "\\$&").replaceAll(" ", String.raw`\s+`);
