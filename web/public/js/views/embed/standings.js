import { t } from "../../i18n/index.js";
import { Feed } from "../../tournament/feed.js";
import { statusText } from "../../tournament/wording.js";
import { h, setText } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { link } from "../../ui/records.js";
import { roster } from "../tournament/gathering.js";
import { standings } from "../tournament/standings.js";

/** Often enough for a count of seconds to keep time. */
const TICK_MS = 250;

/**
 * A tournament's live standings for another site's page, and before the first results its entrants.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount({ root, params, connection, signal }) {
  const feed = new Feed(connection, params.code ?? "", signal);
  const name = h("h1", { translate: "no", dir: "auto" });
  const status = h("p", { class: "tournament-status" });
  const lists = [roster(feed, null), standings(feed, null)];
  const page = h(
    "div",
    { class: "tournament" },
    h("header", {}, h("div", {}, name), status),
    ...lists.map((list) => list.element),
    h("p", { class: "embed-source" }, link(`t/${feed.code}`, t("embed.open"))),
  );
  const waiting = h("p", { class: "loading", role: "status" });
  const missing = notice(t("tournament.notFound"), t("tournament.notFoundText"));

  function update() {
    const { view, news, problem } = feed;
    const shown = problem?.code === "not_found" ? missing : view ? page : waiting;
    if (root.firstChild !== shown) root.replaceChildren(shown);
    setText(waiting, problem?.message ?? t("common.loading"));
    if (!view || !news) return;
    const title = t("page.title", { title: view.name });
    if (document.title !== title) document.title = title;
    const { isCutOff } = connection;
    setText(name, view.name);
    setText(status, isCutOff ? t("connection.lost.idle") : statusText(news, feed.now()));
    for (const list of lists) list.draw({ view, news });
  }

  const timer = setInterval(update, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  feed.on("change", update, signal);
  update();
}
