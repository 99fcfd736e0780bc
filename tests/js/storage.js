/** Node has no localStorage. As in a browser, the keys are the object's own properties. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

export function emptyStorage() {
  Object.defineProperty(globalThis, "localStorage", { value: new Storage(), configurable: true });
}
