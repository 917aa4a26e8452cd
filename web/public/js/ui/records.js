/** The parts that profiles and leaderboards share. They need `css/records.css`. */
import { language } from "../i18n/index.js";
import { appUrl } from "../lib/urls.js";
import { h } from "./dom.js";
import { formatTime } from "./format.js";
import { nameElement } from "./player-name.js";

/** @typedef {Node | string} Content */

/**
 * @param {string} path
 * @param {Content} content
 */
export function link(path, content) {
  return h("a", { href: appUrl(path) }, content);
}

/** @param {import("../net/protocol.js").Player} player A deleted one has no id, and no link. */
export function playerLink(player) {
  const name = nameElement(player);
  return player.id ? link(`players/${player.id}`, name) : name;
}

/** @param {{ time_ms: number, race: string }} record */
export function timeLink({ time_ms, race }) {
  return link(`races/${race}`, formatTime(time_ms));
}

/** @param {number} moment */
export function formatDate(moment) {
  const thisYear = new Date(moment).getFullYear() === new Date().getFullYear();
  const year = thisYear ? undefined : "numeric";
  return new Date(moment).toLocaleDateString(language, { day: "numeric", month: "short", year });
}

/** @param {Content[]} content */
export function note(...content) {
  return h("p", { class: "note" }, ...content);
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function panel(title, ...content) {
  return h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...content);
}

/** @param {Content[]} cells */
export function row(...cells) {
  return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));
}
