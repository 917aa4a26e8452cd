import { prefs } from "../prefs.js";
import { button, h, setText } from "../ui/dom.js";

/** @import { Bindings } from "../prefs.js" */

const DIRECTIONS = { U: "Up", L: "Left", D: "Down", R: "Right" };
const ARROWS = { ArrowUp: "↑", ArrowLeft: "←", ArrowDown: "↓", ArrowRight: "→" };
/** Keys that the page or the browser needs. */
const RESERVED = /^((Numpad)?Enter|Space|(Shift|Control|Alt|Meta)(Left|Right)|F\d+|)$/;
const ADVICE = "Keys go by their place on a US keyboard. Pick one to change it.";

/**
 * A grid of the keys for each direction. Picking one waits for the key that replaces it.
 * @returns {import("./dialog.js").Control}
 */
export function keyBindings() {
  const status = h("small", { role: "status" }, ADVICE);
  /** @type {HTMLElement | null} */
  let waiting = null;

  /** @param {HTMLElement | null} key */
  function waitOn(key) {
    waiting = key;
    setText(status, key ? "Press a key. Backspace clears it, and Escape cancels." : ADVICE);
    draw();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(code: string) => void} bind
   */
  function capture(event, bind) {
    if (!waiting || event.code === "Tab") return;
    event.preventDefault();
    event.stopPropagation();
    if (RESERVED.test(event.code)) {
      setText(status, "That key has another job. Press a different one.");
      return;
    }
    if (event.code !== "Escape") bind(event.code === "Backspace" ? "" : event.code);
    waitOn(null);
  }

  const slots = prefs.get("keys").U.flatMap((_, slot) =>
    Object.entries(DIRECTIONS).map(([move, direction]) => {
      const key = button("", () => {
        // Safari gives a clicked button no focus.
        key.focus();
        waitOn(key);
      });
      key.addEventListener("blur", () => waitOn(null));
      key.addEventListener("keydown", (event) =>
        capture(event, (code) => prefs.set("keys", rebound(prefs.get("keys"), move, slot, code))),
      );
      return { key, move, slot, direction };
    }),
  );

  function draw() {
    for (const { key, move, slot, direction } of slots) {
      const name = keyName(prefs.get("keys")[move][slot]);
      setText(key, key === waiting ? "…" : name);
      key.classList.toggle("primary", key === waiting);
      key.ariaLabel = `${direction}, key ${slot + 1}: ${name}`;
    }
  }

  const heads = Object.values(DIRECTIONS).map((name) => h("span", { "aria-hidden": "true" }, name));
  const reset = button("Reset keys", () => prefs.set("keys", null), "quiet");
  const grid = h("div", { class: "key-grid" }, ...heads, ...slots.map(({ key }) => key));
  const element = h("div", { class: "setting keys" }, h("span", {}, "Keys"), reset, grid, status);
  return { element, draw };
}

/**
 * A key has one job, so it leaves any slot that had it.
 * @param {Bindings} bindings
 * @param {string} move
 * @param {number} slot
 * @param {string} code
 */
function rebound(bindings, move, slot, code) {
  /** @type {Bindings} */
  const next = {};
  for (const other of Object.keys(DIRECTIONS)) {
    next[other] = bindings[other].map((held) => (held === code ? "" : held));
  }
  next[move][slot] = code;
  return next;
}

/** @param {string} code */
function keyName(code) {
  return (
    Object(ARROWS)[code] ?? (code.replace(/^(Key|Digit)/, "").replace("Numpad", "Num ") || "None")
  );
}
