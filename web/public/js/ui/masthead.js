import { t } from "../i18n/index.js";
import { site } from "../lib/site.js";
import { appUrl } from "../lib/urls.js";
import { h, setText } from "./dom.js";
import { whenAbandoned } from "./name-editor.js";

/** @import { Connection } from "../session/connection.js" */
/** @import { Router } from "../router.js" */

/** Each page's path and the key of its name. */
const PAGES = /** @type {const} */ ([
  ["practice", "nav.practice"],
  ["watch", "nav.watch"],
  ["leaderboard", "nav.leaderboard"],
  ["learn", "nav.learn"],
  // Until the player is known, there is only the account to show.
  ["account", "nav.profile"],
]);

/** Names the link to the home page. A site's own name takes the place of the wordmark's tiles. */
export function nameSite() {
  const link = document.querySelector(".wordmark");
  link?.setAttribute("aria-label", t("page.home"));
  if (site.name) link?.replaceChildren(h("bdi", { class: "site-name" }, site.name));
}

/**
 * Links in a row, which on a narrow screen become a menu behind a button.
 * @param {Router} router
 * @param {Connection} connection
 */
export function navigation(router, connection) {
  const links = PAGES.map(([path, name]) => h("a", { href: appUrl(path) }, t(name)));
  const profile = links[links.length - 1];
  const menu = h("div", { id: "menu", class: "menu" }, ...links);
  const opener = iconButton("menu-icon", t("nav.menu"));
  opener.setAttribute("aria-controls", menu.id);
  const nav = h("nav", { "aria-label": t("nav.pages") }, opener, menu);
  const close = disclose(opener, nav);

  function markCurrent() {
    for (const link of links) {
      if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
      else link.removeAttribute("aria-current");
    }
  }

  menu.addEventListener("click", close);
  whenAbandoned(close);
  router.on("show", markCurrent);
  router.on("show", () => scrollTo(0, 0));
  connection.on("player", ({ id }) => {
    profile.href = appUrl(`players/${id}`);
    markCurrent();
  });
  return nav;
}

/**
 * Makes a button open and close a menu, which the stylesheet shows by the button's `aria-expanded`.
 * Escape closes it too, and so does a press or the focus outside.
 * @param {HTMLElement} opener
 * @param {HTMLElement} area Holds the button and the menu.
 * @returns {() => void} Closes it.
 */
function disclose(opener, area) {
  let isOpen = false;

  /** @param {boolean} open */
  function show(open) {
    // A link that is hidden would drop the focus.
    if (isOpen && area.contains(document.activeElement)) opener.focus();
    isOpen = open;
    opener.setAttribute("aria-expanded", `${open}`);
  }

  /** @param {Event} event */
  function closeIfOutside({ target }) {
    if (isOpen && !area.contains(/** @type {Node} */ (target))) show(false);
  }

  opener.addEventListener("click", () => show(!isOpen));
  document.addEventListener("pointerdown", closeIfOutside, true);
  document.addEventListener("focusin", closeIfOutside);
  document.addEventListener("keydown", (event) => {
    if (!isOpen || event.key !== "Escape") return;
    event.stopPropagation();
    show(false);
  });
  show(false);
  return () => show(false);
}

export function settingsButton() {
  const opener = iconButton("settings-icon", t("settings.title"));
  const problem = h("p", { class: "masthead-problem toast", role: "alert" });
  opener.setAttribute("aria-haspopup", "dialog");
  opener.addEventListener("blur", () => setText(problem, ""));
  opener.addEventListener("click", () => {
    import("../settings/dialog.js").then(
      (settings) => settings.openSettings(),
      () => setText(problem, t("settings.notLoaded")),
    );
  });
  return h("div", { class: "settings-opener" }, opener, problem);
}

/**
 * @param {string} icon The class that draws it.
 * @param {string} name
 */
function iconButton(icon, name) {
  const look = `icon-button ${icon}`;
  return h("button", { type: "button", class: look, "aria-label": name, title: name });
}
