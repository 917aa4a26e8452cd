import { t } from "../../i18n/index.js";
import { isKeyFor, isPageKey } from "../../ui/dom.js";
import { keyHelp } from "../../ui/key-help.js";
import { signOf } from "../../ui/sign-key.js";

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

/**
 * By `event.key`: keys that have one name in every layout, on the number pad too.
 * @type {Record<string, Action | undefined>}
 */
const BY_NAME = {
  ArrowLeft: (playhead, shift) => travel(playhead, -1, shift),
  ArrowRight: (playhead, shift) => travel(playhead, 1, shift),
  Home: (playhead) => playhead.seek(0),
  End: (playhead) => playhead.seek(Infinity),
};

/**
 * @param {KeyboardEvent} event
 * @returns {Action | undefined}
 */
function actionOf(event) {
  const sign = signOf(event);
  if (sign) return (playhead) => playhead.shiftSpeed(sign);
  return event.code === "Space" ? (playhead) => playhead.toggle() : BY_NAME[event.key];
}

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
    const { code, target, ctrlKey, altKey, metaKey, isComposing } = event;
    const action = actionOf(event);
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

export function replayKeys() {
  return keyHelp([
    [t("replay.keys.space"), t("replay.keys.play")],
    ["← →", t("replay.keys.step")],
    ["Shift ← →", t("replay.keys.jump")],
    ["− +", t("replay.keys.speed")],
  ]);
}
