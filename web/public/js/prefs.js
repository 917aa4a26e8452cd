/** The player's settings on this device. Whatever storage holds, a read gives a valid value. */
import { Emitter } from "./lib/emitter.js";
import { deviceStore } from "./lib/storage.js";

/**
 * @typedef {Record<string, string[]>} Bindings For each move, a key code or "" in each slot.
 * @typedef {typeof DEFAULTS} Prefs
 */

const DEFAULTS = {
  /** Or one of `languageTags()`. */
  language: "browser",
  theme: "system",
  colours: "plain",
  slide: "normal",
  gaps: true,
  /** Whether numbers are laid over a picture. */
  numbers: false,
  hideClock: false,
  hideRivals: false,
  muted: false,
  muteReactions: false,
  mouse: "click",
  invertKeys: false,
  /** @type {Bindings} */
  keys: {
    U: ["ArrowUp", "KeyW", "KeyI"],
    L: ["ArrowLeft", "KeyA", "KeyJ"],
    D: ["ArrowDown", "KeyS", "KeyK"],
    R: ["ArrowRight", "KeyD", "KeyL"],
  },
};

export const CHOICES = {
  theme: ["system", "light", "dark"],
  colours: ["plain", "rows", "fringe", "split"],
  slide: ["off", "fast", "normal", "slow"],
  mouse: ["click", "hover"],
};

/** The languages that the page has a catalogue for. */
export function languageTags() {
  return (
    document.querySelector('meta[name="languages"]')?.getAttribute("content")?.split(" ") ?? []
  );
}

/**
 * Stylesheets see these on the root element: a choice as `data-theme="dark"`, and a switch as
 * `data-hide-clock` while it is on.
 * @type {(keyof Prefs)[]}
 */
const MIRRORED = ["theme", "colours", "slide", "gaps", "numbers", "hideClock", "hideRivals"];

/** @type {Emitter<{ change: keyof Prefs }>} */
const changes = new Emitter();
/** @type {Partial<Prefs>} Input reads settings at each move, and must not wait for storage. */
const cache = {};

export const prefs = {
  /**
   * @template {keyof Prefs} Key
   * @param {Key} key
   * @returns {Prefs[Key]}
   */
  get(key) {
    cache[key] ??= read(key);
    return /** @type {Prefs[Key]} */ (cache[key]);
  },

  /**
   * @template {keyof Prefs} Key
   * @param {Key} key
   * @param {Prefs[Key] | null} value Null brings back the default.
   */
  set(key, value) {
    deviceStore.set(`pref.${key}`, value);
    refresh(key);
  },

  /**
   * Hears of each change, also one made in another tab.
   * @param {(key: keyof Prefs) => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal) {
    changes.on("change", listener, signal);
  },
};

/** Keeps the root element's attributes, and this tab, in step with the settings. */
export function applyPrefs() {
  function mirror() {
    const { dataset } = document.documentElement;
    for (const key of MIRRORED) {
      const value = prefs.get(key);
      if (value) dataset[key] = `${value}`;
      else delete dataset[key];
    }
  }
  mirror();
  prefs.watch(mirror);
  window.addEventListener("storage", (event) => {
    for (const key of /** @type {(keyof Prefs)[]} */ (Object.keys(DEFAULTS))) {
      if (event.key === null || event.key.endsWith(`.pref.${key}`)) refresh(key);
    }
  });
}

/** @param {keyof Prefs} key */
function refresh(key) {
  delete cache[key];
  changes.emit("change", key);
}

/**
 * @template {keyof Prefs} Key
 * @param {Key} key
 */
function read(key) {
  const value = deviceStore.get(`pref.${key}`);
  const choices = key === "language" ? languageTags() : (Object(CHOICES)[key] ?? [true, false]);
  const valid = key === "keys" ? areBindings(value) : choices.includes(value);
  return valid ? /** @type {Prefs[Key]} */ (value) : DEFAULTS[key];
}

/** @param {unknown} value */
function areBindings(value) {
  return Object.entries(DEFAULTS.keys).every(([move, slots]) => {
    const codes = Object(value)[move];
    const isCode = (/** @type {unknown} */ code) => typeof code === "string" && code.length < 32;
    return Array.isArray(codes) && codes.length === slots.length && codes.every(isCode);
  });
}
