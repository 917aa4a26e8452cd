import { BoardView } from "../../board/board-view.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { parseBoard } from "../../rules/board.js";
import { h } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { nameElement } from "../../ui/player-name.js";

/**
 * @typedef {{ race: string, size: string, board: string, time_ms: number, period: string,
 *   player: import("../../net/protocol.js").Player }} Highlight
 */

/**
 * The best recent replays. They are read when they are first wanted.
 * @param {AbortSignal} signal
 */
export function highlights(signal) {
  const list = h("ul", { class: "live-list" });
  const element = h("div", { class: "highlights", hidden: "" }, h("h2", {}, t("watch.best")), list);
  let isWanted = false;
  let isAsked = false;

  function draw() {
    element.hidden = !isWanted || !list.hasChildNodes();
  }

  async function load() {
    isAsked = true;
    const answer = await api("api/highlights", { signal }).catch(() => null);
    list.append(...(answer?.solves.map(card) ?? []));
    draw();
  }

  return {
    element,
    /** @param {boolean} wanted */
    show(wanted) {
      isWanted = wanted;
      if (wanted && !isAsked) load();
      draw();
    },
  };
}

/** @param {Highlight} solve */
function card({ race, size, board, time_ms, player }) {
  const view = new BoardView(t("watch.board"));
  view.show(parseBoard(board));
  view.element.ariaHidden = "true";
  const label = t("watch.solvedIn", { size: formatSize(size), time: formatTime(time_ms) });
  const link = h("a", { class: "live-watch", href: appUrl(`races/${race}`) }, label);
  const words = h("div", {}, link, h("p", {}, nameElement(player)));
  return h("li", { class: "live-card highlight" }, view.element, words);
}
