/** The ways in, and who has come. */
import { t } from "../../i18n/index.js";
import { hasEnded } from "../../tournament/phase.js";
import { h, setText } from "../../ui/dom.js";
import { codeAndQr, linkBox, loopbackWarning } from "../room/lobby/invitation.js";
import { entrantName, hasStandings } from "./standings.js";

/** @import { Part } from "./types.js" */

/**
 * It stays, small, while latecomers can enter.
 * @param {HTMLElement} enterButton For an organiser who wants to race too.
 * @returns {Part}
 */
export function invitation(enterButton) {
  const code = codeAndQr(t("tournament.enterThis"));
  const link = linkBox(t("tournament.link"), {});
  const warning = loopbackWarning();
  const more = h("div", {}, link.element, warning);
  const element = h("div", { class: "tournament-invitation" }, code.element, more, enterButton);
  return {
    element,
    draw({ news, view }) {
      const isRacer = !!news.you && !view.key && news.phase !== "open";
      element.hidden = hasEnded(news) || !!view.bracket || view.locked || isRacer;
      if (element.hidden) return code.close();
      more.hidden = news.phase !== "open";
      if (warning) warning.toggleAttribute("hidden", !view.key);
      code.show(news.code, `t/${news.code}`, t("tournament.entrants", { count: news.entrants }));
      link.show(`t/${news.code}`);
    },
  };
}

/**
 * Everyone's name, before the first results. Each lasts, so that only a newcomer's makes an entrance.
 * @param {import("../../tournament/feed.js").Feed} feed
 * @param {((player: string) => void) | null} manage Null where not even an organiser may.
 * @returns {Part}
 */
export function roster(feed, manage) {
  const [title, list, more] = [h("h2"), h("ul"), h("p", { class: "hint" })];
  const element = h("section", { class: "tournament-roster" }, title, list, more);
  /** @type {Map<string, HTMLElement>} */
  let items = new Map();
  /** @type {object | null} */
  let drawn = null;

  return {
    element,
    draw({ news, view }) {
      element.hidden = hasEnded(view) || hasStandings(view) || feed.offsets.standings > 0;
      if (element.hidden || view === drawn) return;
      drawn = view;
      const known = items;
      items = new Map();
      for (const { player, present } of view.standings) {
        const key = `${player.id} ${player.name} ${!!view.key}`;
        const item = known.get(key) ?? h("li", {}, entrantName(player, view.key ? manage : null));
        item.classList.toggle("away", !present);
        item.title = present ? "" : t("lobby.away");
        item.ariaCurrent = player.id === news.you?.player.id ? "true" : null;
        items.set(key, item);
      }
      for (const [key, item] of known) if (!items.has(key)) item.remove();
      for (const [index, item] of [...items.values()].entries()) {
        if (list.children.item(index) !== item) list.insertBefore(item, list.children.item(index));
      }
      list.classList.toggle("crowd", view.standings.length > 40);
      const [count, away] = [view.entrants, view.entrants - view.present];
      const tally = t("tournament.entrants", { count });
      setText(title, away ? `${tally} · ${t("tournament.away", { count: away })}` : tally);
      const unseen = count - view.standings.length;
      const note = count ? "" : t("tournament.nobodyYet");
      setText(more, unseen > 0 ? t("tournament.andMore", { count: unseen }) : note);
    },
  };
}
