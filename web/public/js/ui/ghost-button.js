import { t } from "../i18n/index.js";
import { appUrl } from "../lib/urls.js";
import { h } from "./dom.js";

/**
 * Starts a race against a stored solve. It is a link to the home page, where every race begins, so
 * it can be shared, and meets a lost connection or another tab as any other race does.
 * @param {object} solve
 * @param {string} solve.race
 * @param {number} [solve.seat]
 * @param {string} [solve.player] An id, in place of a seat that is not known.
 * @param {string} [solve.label]
 */
export function ghostButton({ race, seat, player = "", label = t("bot.raceGhost") }) {
  const query = new URLSearchParams({ ghost: race });
  if (seat === undefined) query.set("player", player);
  else query.set("seat", `${seat}`);
  return h("a", { class: "button plain", href: appUrl(`?${query}`), rel: "nofollow" }, label);
}
