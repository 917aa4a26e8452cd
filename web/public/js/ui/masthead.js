import { appUrl } from "../lib/urls.js";
import { h, setText } from "./dom.js";

/** @import { Connection } from "../session/connection.js" */
/** @import { Router } from "../router.js" */

/** Each page's path and name. */
const PAGES = [
  ["practice", "Practice"],
  ["watch", "Watch"],
  ["leaderboard", "Leaderboard"],
  ["learn", "How to solve"],
  // Until the player is known, there is only the account to show.
  ["account", "Profile"],
];

/**
 * Links in a row, which on a narrow screen become a menu behind a button.
 * @param {Router} router
 * @param {Connection} connection
 */
export function navigation(router, connection) {
  const links = PAGES.map(([path, name]) => h("a", { href: appUrl(path) }, name));
  const profile = links[links.length - 1];
  const menu = h("div", { id: "menu", class: "menu", popover: "" }, ...links);
  const opener = iconButton("Menu");
  opener.setAttribute("popovertarget", menu.id);
  menu.addEventListener("click", () => menu.togglePopover(false));

  function markCurrent() {
    for (const link of links) {
      link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
    }
  }

  router.on("show", markCurrent);
  router.on("show", () => scrollTo(0, 0));
  connection.on("player", ({ id }) => {
    profile.href = appUrl(`players/${id}`);
    markCurrent();
  });
  return h("nav", { "aria-label": "Pages" }, opener, menu);
}

export function settingsButton() {
  const opener = iconButton("Settings");
  const problem = h("p", { class: "masthead-problem toast", role: "alert" });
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
