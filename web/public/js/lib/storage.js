/** JSON in web storage, which may be blocked, full or corrupt. None of those is an error. */
class Store {
  #open;
  /** @type {Map<string, unknown>} What the browser refused to keep, for the life of the page. */
  #unsaved = new Map();

  /** @param {() => Storage} open Even naming `localStorage` throws where it is blocked. */
  constructor(open) {
    this.#open = open;
  }

  /**
   * @param {string} key
   * @returns {unknown} Anything at all: the caller checks its shape.
   */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(this.#open().getItem(`tilerace.${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key */
  text(key) {
    const value = this.get(key);
    return typeof value === "string" ? value : undefined;
  }

  /**
   * @param {string} key
   * @param {unknown} value Null removes the key.
   */
  set(key, value) {
    try {
      if (value === null) this.#open().removeItem(`tilerace.${key}`);
      else this.#open().setItem(`tilerace.${key}`, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

/** Shared by every tab, and kept for good. */
export const deviceStore = new Store(() => localStorage);

/** This tab's own, kept across a reload. */
export const tabStore = new Store(() => sessionStorage);
