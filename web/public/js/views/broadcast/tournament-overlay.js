import { t } from "../../i18n/index.js";
import { isDeserted, watchForCallOff, watchInTurn } from "../../tournament/featured.js";
import { Feed } from "../../tournament/feed.js";
import { statusText } from "../../tournament/wording.js";
import { h, setText } from "../../ui/dom.js";
import { rebuilder } from "../../ui/rebuilder.js";
import { becomeOverlay, broadcastScreen } from "./screen.js";
import { tournamentLists } from "./tournament-lists.js";

const TICK_MS = 500;
/** How long the last race's boards stay up when no other follows. */
const RESULT_MS = 6000;

/**
 * A tournament's featured match on a transparent page, and between races its leaders or pairings.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, params, connection, presence, signal } = context;
  const feed = new Feed(connection, params.code ?? "", signal);
  const screen = broadcastScreen(context, { keepsBoards: true });
  const [name, status] = [h("b", { translate: "no", dir: "auto" }), h("span", {}, t("tv.waiting"))];
  const lists = h("div", { class: "stream-lists" });
  const rebuild = rebuilder(lists);
  root.replaceChildren(
    h("div", { class: "stream-tournament" }, h("header", {}, name, status), screen, lists),
  );
  const isCalledOff = watchForCallOff(presence, signal);
  let racedAt = -Infinity;

  function update() {
    const [{ news, view }, now] = [feed, performance.now()];
    if (presence.room && !presence.room.result) racedAt = now;
    if (isCalledOff()) racedAt = -Infinity;
    screen.hidden = now > racedAt + RESULT_MS || (!!presence.room && isDeserted(presence.room));
    lists.hidden = !screen.hidden;
    if (!news || !view) return;
    setText(name, view.name);
    setText(status, statusText(news, feed.now()));
    rebuild(view.revision, () => tournamentLists(view));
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
