import { keepReading, lastingList } from "../../admin/parts.js";
import { playerTools } from "../../admin/player-tools.js";
import { verbatim } from "../../admin/wording.js";
import { t } from "../../i18n/index.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/records.js";
import { searchField } from "./search.js";

/** @import { FoundPlayer } from "../../admin/types.js" */

/**
 * Finds players by a part of their name, their id or their profile's link.
 * @type {import("./index.js").Section}
 */
export function players(context, actor) {
  const search = searchField(t("admin.findPlayer"), () => refresh(), context.signal);
  const list = lastingList((/** @type {FoundPlayer} */ player) => [
    h("h2", {}, link(`players/${player.id}`, verbatim(player.name))),
    ...playerTools(player, actor),
  ]);

  function path() {
    const text = /\/players\/(\w+)/.exec(search.text())?.[1] ?? search.text();
    return `api/admin/players?text=${encodeURIComponent(text)}`;
  }

  /** @param {{ players: FoundPlayer[] }} answer */
  function show({ players }) {
    list.show(players);
    return players.length || !search.text() ? "" : t("admin.nobody");
  }

  const { status, refresh } = keepReading(context, path, show);
  return { parts: [search.element, status, list.element], refresh };
}
