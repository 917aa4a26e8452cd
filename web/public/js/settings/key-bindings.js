import { t } from "../i18n/index.js";
import { prefs } from "../prefs.js";
import { button, h, setText } from "../ui/dom.js";

/** @import { Bindings } from "../prefs.js" */

const DIRECTIONS = /** @type {const} */ (["U", "L", "D", "R"]);
/** @type {Record<string, string | undefined>} What a US keyboard prints where a code is a word. */
const CAPS = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
  NumpadAdd: "Num +",
  NumpadSubtract: "Num -",
  NumpadMultiply: "Num *",
  NumpadDivide: "Num /",
  NumpadDecimal: "Num .",
};
/** Keys that the page or the browser needs. */
const RESERVED = /^((Numpad)?Enter|Space|(Shift|Control|Alt|Meta)(Left|Right)|F\d+|)$/;

/**
 * A grid of the keys for each direction. Picking one waits for the key that replaces it.
 * @returns {import("./dialog.js").Control}
 */
export function keyBindings() {
  const status = h("small", { role: "status" }, t("settings.keysAdvice"));
  /** @type {HTMLElement | null} */
  let waiting = null;

  /** @param {HTMLElement | null} key */
  function waitOn(key) {
    waiting = key;
    setText(status, key ? t("settings.pressKey") : t("settings.keysAdvice"));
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
      setText(status, t("settings.keyReserved"));
      return;
    }
    if (event.code !== "Escape") bind(event.code === "Backspace" ? "" : event.code);
    waitOn(null);
  }

  const slots = prefs.get("keys").U.flatMap((_, slot) =>
    DIRECTIONS.map((move) => {
      const key = button("", () => {
        // Safari gives a clicked button no focus.
        key.focus();
        waitOn(key);
      });
      key.addEventListener("blur", () => waitOn(null));
      key.addEventListener("keydown", (event) =>
        capture(event, (code) => prefs.set("keys", rebound(prefs.get("keys"), move, slot, code))),
      );
      key.translate = false;
      return { key, move, slot, direction: t(`settings.direction.${move}`) };
    }),
  );

  function draw() {
    for (const { key, move, slot, direction } of slots) {
      const name = keyName(prefs.get("keys")[move][slot]);
      setText(key, key === waiting ? "…" : name);
      key.classList.toggle("primary", key === waiting);
      key.setAttribute("aria-label", t("settings.keySlot", { direction, slot: slot + 1, name }));
    }
  }

  const heads = DIRECTIONS.map((move) =>
    h("span", { "aria-hidden": "true" }, t(`settings.direction.${move}`)),
  );
  const reset = button(t("settings.resetKeys"), () => prefs.set("keys", null), "quiet");
  const grid = h("div", { class: "key-grid" }, ...heads, ...slots.map(({ key }) => key));
  const element = h(
    "div",
    { class: "setting keys" },
    h("span", {}, t("settings.keys")),
    reset,
    grid,
    status,
  );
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
  for (const other of DIRECTIONS) {
    next[other] = bindings[other].map((held) => (held === code ? "" : held));
  }
  next[move][slot] = code;
  return next;
}

/** @param {string} code */
function keyName(code) {
  if (!code) return t("settings.noKey");
  return CAPS[code] ?? code.replace(/^(Key|Digit)/, "").replace("Numpad", "Num ");
}
