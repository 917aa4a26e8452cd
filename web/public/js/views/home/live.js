import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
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
  return [h("header", {}, h("h2", {}, t("home.live")), all), list.element];
}
