import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { pollRooms } from "../../race/live-rooms.js";
import { h } from "../../ui/dom.js";
import { liveList } from "../watch/live-list.js";

/**
 * The best few live races.
 * @param {AbortSignal} signal
 */
export function liveNow(signal) {
  if (signal.aborted) return [];
  const list = liveList();
  pollRooms(() => ({ offset: 0, limit: 3 }), list.show, signal);
  const all = h("a", { href: appUrl("watch") }, t("home.seeAll"));
  return [h("header", {}, h("h2", {}, t("home.live")), all), nextTournament(signal), list.element];
}

/**
 * A listed tournament that is live, or else the next to come.
 * @param {AbortSignal} signal
 */
function nextTournament(signal) {
  const element = h("ul", { class: "tournament-list", hidden: "" });
  api("api/tournaments", { signal })
    .then(async ({ live, coming }) => {
      const next = live[0] ?? coming[0];
      if (!next) return;
      const { summaryRow } = await import("../tournaments/summary.js");
      element.append(summaryRow(next));
      element.hidden = false;
    })
    .catch(() => {});
  return element;
}
