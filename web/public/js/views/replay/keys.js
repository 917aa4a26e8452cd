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

/** @type {Record<string, (playhead: Playhead, shift: boolean) => void>} */
const ACTIONS = {
  " ": (playhead) => playhead.toggle(),
  ArrowLeft: (playhead, shift) => travel(playhead, -1, shift),
  ArrowRight: (playhead, shift) => travel(playhead, 1, shift),
  Home: (playhead) => playhead.seek(0),
  End: (playhead) => playhead.seek(Infinity),
  "-": (playhead) => playhead.shiftSpeed(-1),
  "+": (playhead) => playhead.shiftSpeed(1),
  "=": (playhead) => playhead.shiftSpeed(1),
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
    const { key, target, ctrlKey, altKey, metaKey } = event;
    const isOn = (/** @type {string} */ selector) =>
      target instanceof Element && target.matches(selector);
    // On its own the scrubber would go a millisecond at a time.
    const onScrubber = isOn(".transport input") && isOn("dialog *") === !!dialog;
    const ours = onScrubber || isPageKey(event, dialog);
    if (!ours || ctrlKey || altKey || metaKey || !Object.hasOwn(ACTIONS, key)) return;
    if (key === " " && isKeyFor(event, "button")) return;
    event.preventDefault();
    if (key === " " && event.repeat) return;
    ACTIONS[key](playhead, event.shiftKey);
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
    ["Space", "play"],
    ["← →", "one move"],
    ["Shift ← →", "jump"],
    ["− +", "speed"],
  ].map(([keys, effect]) => h("span", {}, h("kbd", {}, keys), ` ${effect}`));
  return h("p", { class: "replay-keys" }, ...hints);
}
