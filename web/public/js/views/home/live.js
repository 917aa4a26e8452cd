import { loadStylesheet } from "../../lib/stylesheet.js";
import { appUrl } from "../../lib/urls.js";
import { pollRooms } from "../../race/live-rooms.js";
import { h } from "../../ui/dom.js";
import { liveList } from "../watch/live-list.js";

await loadStylesheet("live");

/**
 * The best few live races.
 * @param {AbortSignal} signal
 */
export function liveNow(signal) {
  const list = liveList();
  pollRooms(() => ({ offset: 0, limit: 3 }), list.show, signal);
  const all = h("a", { href: appUrl("watch") }, "See all");
  return [h("header", {}, h("h2", {}, "Live now"), all), list.element];
}
