/** Cookies that the page shares with the server. Their values need no escaping. */

const YEAR_SECONDS = 365 * 86_400;

/** @param {string} name */
export const cookie = (name) =>
  document.cookie
    .split("; ")
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1);

/** It lasts a year, or else until the browser closes. @param {string} name @param {string} value */
export function setCookie(name, value, { lasts = true } = {}) {
  const life = lasts ? `; max-age=${YEAR_SECONDS}` : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=${value}; path=/; samesite=lax${life}`;
}
