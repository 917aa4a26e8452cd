import { t } from "../../i18n/index.js";
import { isDeserted, watchInTurn } from "../../tournament/featured.js";
import { Feed } from "../../tournament/feed.js";
import { hasEnded } from "../../tournament/phase.js";
import { statusText } from "../../tournament/wording.js";
import { h, setText } from "../../ui/dom.js";
import { formatPlace } from "../../ui/format.js";
import { nameElement } from "../../ui/player-name.js";
import { rebuilder } from "../../ui/rebuilder.js";
import { scoreText } from "../tournament/standings.js";
import { becomeOverlay, broadcastScreen } from "./screen.js";

const LEADERS = 8;
const TICK_MS = 500;
/** How long the last race's boards stay up when no other follows. */
const RESULT_MS = 6000;

/**
 * A tournament's featured match on a transparent page, and between races its leaders.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, params, connection, presence, signal } = context;
  const feed = new Feed(connection, params.code ?? "", signal);
  const screen = broadcastScreen(context, { keepsBoards: true });
  const [name, status] = [h("b", { translate: "no", dir: "auto" }), h("span", {}, t("tv.waiting"))];
  const leaders = h("ol", { class: "stream-leaders" });
  const rebuild = rebuilder(leaders);
  root.replaceChildren(
    h("div", { class: "stream-tournament" }, h("header", {}, name, status), screen, leaders),
  );
  let racedAt = -Infinity;

  function update() {
    const [{ news, view }, now] = [feed, performance.now()];
    if (presence.room && !presence.room.result) racedAt = now;
    screen.hidden = now > racedAt + RESULT_MS || (!!presence.room && isDeserted(presence.room));
    leaders.hidden = !screen.hidden || !view?.started_at;
    if (!news || !view) return;
    setText(name, view.name);
    setText(status, statusText(news, feed.now()));
    const isRanked = !view.bracket || hasEnded(view);
    const rows = view.standings
      .slice(0, LEADERS)
      .filter((row) => isRanked || row.status === "active");
    const shown = rows.map((row) => ({ ...row, score: isRanked ? scoreText(row, view) : "" }));
    rebuild([shown, isRanked], () =>
      shown.map(({ place, player, score }) =>
        h(
          "li",
          {},
          h("span", {}, isRanked ? formatPlace(place) : ""),
          nameElement(player),
          h("b", {}, score),
        ),
      ),
    );
  }

  const look = watchInTurn(presence, () => ({ room: feed.news?.featured ?? null }), signal);
  const timer = setInterval(update, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  becomeOverlay(context);
  feed.on("change", look, signal);
  feed.on("change", update, signal);
  presence.on("snapshot", update, signal);
  update();
}
