import { t } from "../../i18n/index.js";
import { prefs } from "../../prefs.js";
import { isKeyFor, isPageKey } from "../../ui/dom.js";
import { keyHelp } from "../../ui/key-help.js";
import { signOf } from "../../ui/sign-key.js";

/**
 * The keys that do not move tiles. Letters go by their place, and give way to a key binding.
 * @param {import("./table.js").Table} table
 * @param {{ page: HTMLElement, giveHint: () => void }} parts
 * @param {AbortSignal} signal
 */
export function attachKeys(table, { page, giveHint }, signal) {
  /** @param {KeyboardEvent} event */
  function start(event) {
    if (isKeyFor(event, event.key === "Enter" ? "a, button" : "button")) return;
    event.preventDefault();
    // Some browsers press a focused button when Space comes up, whatever was done with its going down.
    page.focus({ preventScroll: true });
    if (!event.repeat) table.start();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, code, ctrlKey, repeat } = event;
    if (event.defaultPrevented || !isPageKey(event)) return;
    if (key === "Enter" || code === "Space") return start(event);
    if (!ctrlKey && Object.values(prefs.get("keys")).flat().includes(code)) return;
    if (code === "KeyZ" || key === "Backspace") return table.undo();
    if (ctrlKey || repeat) return;
    const sign = signOf(event);
    if (sign) table.resize(sign);
    else if (key === "Escape") table.giveUp();
    else if (code === "KeyR") table.retry();
    else if (code === "KeyH") giveHint();
  }
  window.addEventListener("keydown", onKey, { signal });
}

export function practiceKeys() {
  return keyHelp([
    [t("replay.keys.space"), t("practice.keys.deal")],
    ["Esc", t("practice.keys.giveUp")],
    ["R", t("practice.keys.retry")],
    ["− +", t("practice.keys.size")],
  ]);
}
