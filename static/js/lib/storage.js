/** Small objects kept in the browser. Where storage is off or full, nothing is kept. */

/** @typedef {"localStorage" | "sessionStorage"} Area By name, since reading a blocked one throws. */

/** @param {string} key @param {Area} area @returns {Record<string, any>} */
export function load(key, area = "localStorage") {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value @param {Area} area @returns {boolean} Whether it was kept. */
export function save(key, value, area = "localStorage") {
  try {
    globalThis[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
