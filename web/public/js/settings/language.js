import { t } from "../i18n/index.js";
import { languageTags, prefs } from "../prefs.js";
import { h, setText } from "../ui/dom.js";

/** A page that is free to reload has done so by then. */
const USUAL_WAIT_MS = 1000;

/**
 * Only stores the choice. The page takes it up by reloading, once that interrupts nothing.
 * @returns {import("./dialog.js").Control}
 */
export function languagePicker() {
  const hint = h(
    "small",
    { id: "language-hint", "aria-live": "polite" },
    t("settings.languageHint"),
  );
  const select = h(
    "select",
    { id: "language", class: "button", "aria-describedby": hint.id },
    h("option", { value: "browser" }, t("settings.languageOfBrowser")),
    ...languageTags().map((tag) =>
      h("option", { value: tag, lang: tag, translate: "no" }, ownName(tag)),
    ),
  );

  const isChanged = () => select.value !== prefs.get("language");

  function choose() {
    if (!isChanged()) return;
    prefs.set("language", select.value);
    setTimeout(() => setText(hint, t("settings.languageWaits")), USUAL_WAIT_MS);
  }

  // Keys change a closed list at every step, and the page must not reload in each language passed.
  let isStepping = false;
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Enter" && isChanged()) {
      event.preventDefault();
      return choose();
    }
    // Only a change that this very key makes is a step, and not one from a list that it opens.
    isStepping = true;
    setTimeout(() => {
      isStepping = false;
    });
  }
  select.addEventListener("keydown", onKey);
  // A typed letter picks a language too, at its `keypress`.
  select.addEventListener("keypress", onKey);
  select.addEventListener("blur", choose);
  select.addEventListener("change", () => {
    if (!isStepping) return choose();
    setText(hint, t(isChanged() ? "settings.languageByEnter" : "settings.languageHint"));
  });

  const label = h("label", { for: select.id }, t("settings.language"));
  return {
    element: h("div", { class: "setting" }, label, select, hint),
    draw() {
      select.value = prefs.get("language");
    },
  };
}

/**
 * A language's name in that language, which its speakers can find on a page that they cannot read.
 * @param {string} tag
 */
function ownName(tag) {
  const [first, ...rest] = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return first.toLocaleUpperCase(tag) + rest.join("");
}
