import { t } from "../i18n/index.js";
import { appUrl } from "../lib/urls.js";
import { h } from "./dom.js";

/**
 * A whole page that says what happened and offers the next step.
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} actions Offered before the way home.
 */
export function notice(title, text, ...actions) {
  const look = actions.length ? "plain" : "primary";
  const home = h("a", { class: `button ${look}`, href: appUrl("") }, t("notice.home"));
  const tiles = ["1", "", "3"].map((face) => h("span", {}, face));
  return h(
    "section",
    { class: "notice" },
    h("div", { class: "notice-tiles", "aria-hidden": "true", translate: "no" }, ...tiles),
    h("h1", {}, title),
    h("p", {}, text),
    h("div", { class: "actions" }, ...actions, home),
  );
}
