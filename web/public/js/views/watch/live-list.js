import { t } from "../../i18n/index.js";
import { h, setText } from "../../ui/dom.js";
import { highlights } from "./highlights.js";
import { liveCard } from "./live-card.js";

/**
 * A card for each room. It lasts while its room is listed, so its tiles slide and it keeps focus.
 * While nobody races, the best recent replays follow.
 * @param {AbortSignal} signal
 */
export function liveList(signal) {
  const replays = highlights(signal);
  const list = h("ul", { class: "live-list" });
  const note = h("p", { class: "live-note", role: "status" }, t("watch.looking"));
  /** @type {Map<string, ReturnType<typeof liveCard>>} */
  const cards = new Map();

  return {
    element: h("div", {}, note, list, replays.element),
    /** @param {import("../../race/live-rooms.js").Page | null} page */
    show(page) {
      if (!page) return setText(note, t("watch.noAnswer"));
      setText(note, page.total ? "" : t("watch.empty"));
      replays.show(!page.rooms.some(({ deal }) => deal));
      for (const [code, card] of cards) {
        if (page.rooms.some((room) => room.code === code)) continue;
        card.element.remove();
        cards.delete(code);
      }
      // Cards do not trade places under the pointer or the focus.
      const inUse = list.matches(":hover, :focus-within");
      for (const [index, room] of page.rooms.entries()) {
        const card = cards.get(room.code) ?? liveCard(room.code);
        cards.set(room.code, card);
        card.draw(room);
        const there = list.children.item(index);
        if (!inUse && there !== card.element) list.insertBefore(card.element, there);
        else if (!card.element.parentNode) list.append(card.element);
      }
    },
  };
}
