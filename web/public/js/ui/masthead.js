import { appUrl } from "../lib/urls.js";
import { h, setText } from "./dom.js";

/** @import { Router } from "../router.js" */

/** Each page's path and name. */
const PAGES = [
  ["practice", "Practice"],
  ["watch", "Watch"],
  ["tv", "TV"],
  ["learn", "How to solve"],
];

/**
 * Links in a row, which on a narrow screen become a menu behind a button.
 * @param {Router} router
 */
export function navigation(router) {
  const links = PAGES.map(([path, name]) => h("a", { href: appUrl(path) }, name));
  const menu = h("div", { id: "menu", class: "menu", popover: "" }, ...links);
  const opener = iconButton("Menu");
  opener.setAttribute("popovertarget", menu.id);
  menu.addEventListener("click", () => menu.togglePopover(false));
  router.on("show", (shown) => {
    for (const [index, [path]] of PAGES.entries()) {
      links[index].ariaCurrent = path === shown ? "page" : null;
    }
  });
  return h("nav", { "aria-label": "Pages" }, opener, menu);
}

export function settingsButton() {
  const opener = iconButton("Settings");
  const problem = h("p", { class: "masthead-problem", role: "alert" });
  opener.setAttribute("aria-haspopup", "dialog");
  opener.addEventListener("blur", () => setText(problem, ""));
  opener.addEventListener("click", () => {
    import("../settings/dialog.js").then(
      (settings) => settings.openSettings(),
      () => setText(problem, "Settings did not load. Check your connection, then reload."),
    );
  });
  return h("div", { class: "settings-opener" }, opener, problem);
}

/** @param {string} name */
function iconButton(name) {
  const look = `icon-button ${name.toLowerCase()}-icon`;
  return h("button", { type: "button", class: look, "aria-label": name, title: name });
}
