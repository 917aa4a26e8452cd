import { t } from "../../i18n/index.js";
import { h, isKeyFor, isPageKey } from "../../ui/dom.js";

/** @import { Playhead } from "../../replay/playhead.js" */

/** A jump is this share of the race, so it suits a sprint and a marathon alike. */
const JUMP = 0.1;

/** How far a key scrolls the panels, as a share of their height. */
const SCROLLS = new Map([
  ["ArrowUp", -0.1],
  ["ArrowDown", 0.1],
  ["PageUp", -0.9],
  ["PageDown", 0.9],
]);

/** @typedef {(playhead: Playhead, shift: boolean) => void} Action */

/** @type {Action} */
const slower = (playhead) => playhead.shiftSpeed(-1);
/** @type {Action} */
const faster = (playhead) => playhead.shiftSpeed(1);

/** @type {Record<string, Action | undefined>} By `event.code`, which no keyboard layout changes. */
const BY_PLACE = {
  Space: (playhead) => playhead.toggle(),
  Minus: slower,
  Equal: faster,
};

/**
 * By `event.key`: keys that have one name in every layout, on the number pad too, and the signs that
 * the help shows, wherever a layout puts them. These come first: Swedish has + in the place of −.
 * @type {Record<string, Action | undefined>}
 */
const BY_NAME = {
  ArrowLeft: (playhead, shift) => travel(playhead, -1, shift),
  ArrowRight: (playhead, shift) => travel(playhead, 1, shift),
  Home: (playhead) => playhead.seek(0),
  End: (playhead) => playhead.seek(Infinity),
  "-": slower,
  "+": faster,
};

/**
 * @param {Playhead} playhead
 * @param {1 | -1} direction
 * @param {boolean} far
 */
function travel(playhead, direction, far) {
  if (far) playhead.seek(playhead.moment.ms + direction * JUMP * playhead.timeline.end.ms);
  else playhead.step(direction);
}

/**
 * @param {import("./screen.js").Controls} controls
 * @param {AbortSignal} signal
 * @param {Element | null} [dialog] The dialog that holds these controls, if the page does not.
 */
export function attachKeys({ playhead, changed }, signal, dialog = null) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, code, target, ctrlKey, altKey, metaKey, isComposing } = event;
    const action = BY_NAME[key] ?? BY_PLACE[code];
    const isOn = (/** @type {string} */ selector) =>
      target instanceof Element && target.matches(selector);
    // On its own the scrubber would go a millisecond at a time.
    const onScrubber = isOn(".transport input") && isOn("dialog *") === !!dialog;
    const ours = onScrubber || isPageKey(event, dialog);
    if (!ours || ctrlKey || altKey || metaKey || isComposing || !action) return;
    if (code === "Space" && isKeyFor(event, "button")) return;
    event.preventDefault();
    if (code === "Space" && event.repeat) return;
    action(playhead, event.shiftKey);
    changed();
  }
  window.addEventListener("keydown", onKey, { signal });
}

/**
 * Beside the boards, the panels scroll by themselves. Keys reach them wherever the focus is.
 * @param {HTMLElement} panels
 * @param {AbortSignal} signal
 */
export function scrollByKeys(panels, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const share = SCROLLS.get(event.key);
    if (!share || !isPageKey(event)) return;
    const before = panels.scrollTop;
    panels.scrollBy(0, share * panels.clientHeight);
    if (panels.scrollTop !== before) event.preventDefault();
  }
  window.addEventListener("keydown", onKey, { signal });
}

export function keyHelp() {
  const hints = [
    [t("replay.keys.space"), t("replay.keys.play")],
    ["← →", t("replay.keys.step")],
    ["Shift ← →", t("replay.keys.jump")],
    ["− +", t("replay.keys.speed")],
  ].map(([keys, effect]) => h("span", {}, h("kbd", { translate: "no" }, keys), ` ${effect}`));
  return h("p", { class: "replay-keys" }, ...hints);
}
