/** Anyone may take any name, so a bot is marked by its kind. `css/controls.css` draws the mark. */
import { t } from "../i18n/index.js";
import { builtInLevel } from "../race/built-in-bots.js";
import { h, setText } from "./dom.js";

/** @typedef {{ name: string, kind?: string, id?: string }} Named */

/** The server stores a built-in bot's name in English: its level, and which copy of it this is. */
const BUILT_IN_NAME = /^(Beginner|Casual|Skilled|Expert|Champion) Bot(?: (\d+))?$/;

/**
 * @param {HTMLElement} element
 * @param {Named} player
 */
export function showName(element, player) {
  const isBot = player.kind === "bot";
  setText(element, localName(player));
  if (element.getAttribute("translate") !== "no") element.setAttribute("translate", "no");
  element.classList.toggle("bot-name", isBot);
  if (isBot === element.hasAttribute("data-mark")) return;
  if (isBot) {
    element.dataset.mark = t("bot.mark");
    element.dataset.markSpoken = t("bot.markSpoken");
  } else {
    delete element.dataset.mark;
    delete element.dataset.markSpoken;
  }
}

/** @param {Named} player */
export function nameElement(player) {
  const element = h("bdi");
  showName(element, player);
  return element;
}

/**
 * For a sentence or a legend, where no mark can be drawn.
 * @param {Named} player
 */
export function nameText(player) {
  const name = localName(player);
  const needsMark = player.kind === "bot" && !isBuiltIn(player) && !/\b(bot|ghost)\b/i.test(name);
  return needsMark ? t("bot.marked", { name }) : name;
}

/**
 * For a sentence, which a name that is written from right to left would otherwise reorder.
 * @param {Named} player
 */
export function isolatedName(player) {
  return `\u2068${nameText(player)}\u2069`;
}

/** @param {Named} player */
function isBuiltIn({ kind, id = "" }) {
  return kind === "bot" && builtInLevel({ id }) !== null;
}

/**
 * The names that the server gives are worded in the page's language. They are told by their ids,
 * so a player who takes the same name keeps it as typed.
 * @param {Named} player
 */
export function localName(player) {
  if (player.id === "") return t("name.deleted");
  if (!isBuiltIn(player)) return player.name;
  if (player.name === "Ghost") return t("bot.ghost");
  const [, level, copy] = BUILT_IN_NAME.exec(player.name) ?? [];
  if (!level) return player.name;
  const name = t(/** @type {import("../i18n/index.js").Key} */ (`bot.name.${level.toLowerCase()}`));
  return copy ? t("bot.copy", { name, copy }) : name;
}
