import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { pollRooms } from "../../race/live-rooms.js";
import { h } from "../../ui/dom.js";
import { summaryRow } from "../tournaments/summary.js";
import { liveList } from "../watch/live-list.js";

/**
 * The best few live races.
 * @param {AbortSignal} signal
 */
export function liveNow(signal) {
  const list = liveList(signal);
  pollRooms(() => ({ offset: 0, limit: 3 }), list.show, signal);
  return [h("header", {}, h("h2", {}, t("home.live"))), list.element];
}

/**
 * A listed tournament that is live, or else the next to come.
 * @param {AbortSignal} signal
 */
export function nextTournament(signal) {
  const element = h("ul", { class: "tournament-list", hidden: "" });
  api("api/tournaments", { signal })
    .then(({ live, coming }) => {
      const next = live[0] ?? coming[0];
      if (!next) return;
      element.append(summaryRow(next));
      element.hidden = false;
    })
    .catch(() => {});
  return element;
}
