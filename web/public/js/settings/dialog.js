import { t } from "../i18n/index.js";
import { CHOICES, prefs } from "../prefs.js";
import { button, h } from "../ui/dom.js";
import { switchField } from "../ui/fields.js";
import { segmented } from "../ui/segmented.js";
import { siteLinks } from "../ui/site-links.js";
import { keyBindings } from "./key-bindings.js";
import { languagePicker } from "./language.js";
import { preview } from "./preview.js";

/** @import { Key } from "../i18n/index.js" */
/** @import { Prefs } from "../prefs.js" */
/** @typedef {{ element: HTMLElement, draw: () => void }} Control */

/** Opens the settings over the page. Each change applies at once, so there is nothing to save. */
export function openSettings() {
  if (document.querySelector(".settings")) return;
  const closing = new AbortController();

  /** @type {[string, Control[]][]} */
  const groups = [
    [
      t("settings.looks"),
      [
        languagePicker(),
        choice("theme", t("settings.theme")),
        choice("colours", t("settings.colours")),
        choice("slide", t("settings.slide")),
        toggle("gaps", t("settings.gaps")),
        toggle("numbers", t("settings.numbers")),
      ],
    ],
    [
      t("settings.focus"),
      [
        toggle("hideClock", t("settings.hideClock"), t("settings.hideClockHint")),
        toggle("hideRivals", t("settings.hideRivals"), t("settings.hideRivalsHint")),
        toggle("muted", t("settings.muted")),
        toggle("muteReactions", t("reaction.mute")),
      ],
    ],
    [
      t("settings.controls"),
      [
        choice("mouse", t("settings.mouse"), t("settings.mouseHint")),
        toggle("invertKeys", t("settings.invertKeys"), t("settings.invertKeysHint")),
        keyBindings(),
      ],
    ],
  ];
  function draw() {
    for (const control of groups.flatMap(([, controls]) => controls)) control.draw();
  }

  const title = h("h2", { id: "settings-title" }, t("settings.title"));
  const sections = groups.map(([name, controls]) =>
    h("section", {}, h("h3", {}, name), ...controls.map(({ element }) => element)),
  );
  const done = button(t("common.done"), () => dialog.close(), "primary");
  const dialog = h(
    "dialog",
    { class: "dialog settings", "aria-labelledby": title.id, closedby: "any" },
    h("div", { class: "settings-top" }, title, done),
    preview(closing.signal),
    h("div", { class: "settings-list" }, ...sections, siteLinks()),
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
 * @returns {Control}
 */
function choice(key, label, hint = "") {
  const { element, set } = segmented(
    label,
    CHOICES[key].map((value) => [value, t(/** @type {Key} */ (`settings.choice.${key}.${value}`))]),
    (value) => prefs.set(key, value),
  );
  const caption = h("span", {}, label, " ", h("small", {}, hint));
  return {
    element: h("div", { class: "setting" }, caption, element),
    draw: () => set(prefs.get(key)),
  };
}

/**
 * @param {{ [Name in keyof Prefs]: Prefs[Name] extends boolean ? Name : never }[keyof Prefs]} key
 * @param {string} label
 * @returns {Control}
 */
function toggle(key, label, hint = "") {
  const { element, box } = switchField(label, hint);
  box.addEventListener("change", () => prefs.set(key, box.checked));
  return {
    element,
    draw() {
      box.checked = prefs.get(key);
    },
  };
}
