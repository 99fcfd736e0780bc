/** Small objects kept in the browser. Where storage is off or full, nothing is kept. */

/** @param {string} key @returns {Record<string, any>} */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value @returns {boolean} Whether it was kept. */
export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
