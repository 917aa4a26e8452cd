import { loadStylesheet } from "../lib/stylesheet.js";
import { CHOICES, prefs } from "../prefs.js";
import { button, h } from "../ui/dom.js";
import { segmented } from "../ui/segmented.js";
import { keyBindings } from "./key-bindings.js";
import { preview } from "./preview.js";

/** @import { Prefs } from "../prefs.js" */
/** @typedef {{ element: HTMLElement, draw: () => void }} Control */

/** Opens the settings over the page. Each change applies at once, so there is nothing to save. */
export async function openSettings() {
  await loadStylesheet("settings");
  if (document.querySelector(".settings")) return;
  const closing = new AbortController();

  /** @type {Record<string, Control[]>} */
  const groups = {
    Looks: [
      choice("theme", "Theme"),
      choice("colours", "Tile colours", { split: "Split fringe" }),
      choice("slide", "Slide animation"),
      toggle("gaps", "Gaps between tiles"),
      toggle("numbers", "Numbers over pictures"),
    ],
    Focus: [
      toggle("hideClock", "Hide the clock", "Your time still shows at the finish."),
      toggle("hideRivals", "Hide rivals", "Until you finish your race."),
      toggle("muted", "Mute sounds"),
      toggle("muteReactions", "Mute reactions"),
    ],
    Controls: [
      choice("mouse", "Mouse", {}, "Hover needs no click. Hold Ctrl or a button to pause it."),
      toggle("invertKeys", "Invert keys", "A key moves the gap instead of a tile."),
      keyBindings(),
    ],
  };
  function draw() {
    for (const control of Object.values(groups).flat()) control.draw();
  }

  const title = h("h2", { id: "settings-title" }, "Settings");
  const sections = Object.entries(groups).map(([name, controls]) =>
    h("section", {}, h("h3", {}, name), ...controls.map(({ element }) => element)),
  );
  const done = button("Done", () => dialog.close(), "primary");
  const dialog = h(
    "dialog",
    { class: "dialog settings", "aria-labelledby": title.id, closedby: "any" },
    h("div", { class: "settings-top" }, title, done),
    preview(closing.signal),
    h("div", { class: "settings-list" }, ...sections),
  );
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  prefs.watch(draw, closing.signal);
  draw();
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {keyof typeof CHOICES} key
 * @param {string} label
 * @param {Record<string, string>} names For the values that are not their own name.
 * @returns {Control}
 */
function choice(key, label, names = {}, hint = "") {
  const { element, set } = segmented(
    label,
    CHOICES[key].map((value) => [value, names[value] ?? value[0].toUpperCase() + value.slice(1)]),
    (value) => prefs.set(key, value),
  );
  return {
    element: h("div", { class: "setting" }, caption(label, hint), element),
    draw: () => set(prefs.get(key)),
  };
}

/**
 * @param {{ [Key in keyof Prefs]: Prefs[Key] extends boolean ? Key : never }[keyof Prefs]} key
 * @param {string} label
 * @returns {Control}
 */
function toggle(key, label, hint = "") {
  const box = h("input", { type: "checkbox", role: "switch" });
  box.addEventListener("change", () => prefs.set(key, box.checked));
  return {
    element: h("label", { class: "setting" }, caption(label, hint), box),
    draw() {
      box.checked = prefs.get(key);
    },
  };
}

/**
 * @param {string} label
 * @param {string} hint
 */
function caption(label, hint) {
  return h("span", {}, label, " ", h("small", {}, hint));
}
