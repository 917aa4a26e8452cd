import { t } from "../i18n/index.js";
import { appPath, appUrl } from "../lib/urls.js";
import { entryOf } from "../session/entry.js";
import { recallSeat } from "../session/memory.js";
import { isRacingElsewhere, pageOf, shows } from "../session/state.js";
import { h, setText } from "./dom.js";
import { onceButton } from "./presses.js";
import { entryNews, seatNews, standbyNews } from "./seat-news.js";

/**
 * The line under the header that leads back to the player's seat, tournament or queue from any other page.
 * @param {import("../session/attend.js").Session} session
 * @param {import("../session/standby.js").Standby} standby
 * @param {(act: () => void) => void} askToLeave
 */
export function seatBar({ connection, presence, router }, standby, askToLeave) {
  const entry = entryOf(connection);
  const label = h("strong");
  const status = h("span", { role: "status" });
  const link = h("a", {}, label, status);
  const exit = onceButton("", leave, "quiet");
  const bar = h(
    "section",
    { class: "seat-bar", "aria-label": t("seat.label"), hidden: "" },
    h("div", {}, link, exit),
  );
  /** @type {ReturnType<typeof seatNews>} */
  let news = null;

  function leave() {
    if (!news?.exit) return;
    const type = news.exit;
    if (type === "endStandby") return standby.end();
    const act = () => presence.choose({ type });
    const { worth } = presence.seat ?? presence.state.offer ?? {};
    if (type !== "dismissNews" && (news.isRacing || worth === "much")) askToLeave(act);
    else act();
  }

  function draw() {
    news =
      seatNews(presence.state, performance.now()) ??
      entryNews(entry.news, entry.isCalled && isRacingElsewhere(presence)) ??
      standbyNews(presence.seat && !presence.isAway ? null : standby.size);
    bar.toggleAttribute("hidden", !news || shows(appPath(location.href), news));
    if (!news) return;
    const way = appUrl(news.exit === "endStandby" ? "" : pageOf(news));
    if (link.href !== way) link.href = way;
    exit.toggleAttribute("hidden", !news.exit);
    bar.classList.toggle("urgent", !!news.isUrgent);
    setText(label, news.link);
    setText(status, news.status);
    setText(exit, news.exit === "dismissNews" ? t("seat.hide") : t("seat.leave"));
    pin();
  }

  /** While a clock or a person is waiting, the bar stays in sight on a page that is scrolled. */
  function pin() {
    const isUrgent = !bar.hidden && !!news?.isUrgent;
    bar.classList.toggle("pinned", isUrgent && bar.getBoundingClientRect().top < 0);
  }

  // The player has said where they want the seat, so no dialog asks about another tab.
  link.addEventListener("click", async (event) => {
    const { offer } = presence.state;
    if (!offer || !news?.exit || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
      return;
    event.preventDefault();
    event.stopPropagation();
    const path = `r/${offer.room}`;
    await router.go(path);
    if (appPath(location.href) === path) presence.choose({ type: "acceptOffer" });
  });

  // The server tells of a seat only in `welcome`. The tab that holds it stores what happens next.
  window.addEventListener("storage", ({ key }) => {
    const { offer } = presence.state;
    const isSettled =
      key === "tilerace.seats" && offer && recallSeat(offer.room)?.stage !== "racing";
    if (isSettled) presence.choose({ type: "dismissNews" });
  });

  // Views that fill the screen subtract the header from it, and so must know of the bar.
  new ResizeObserver(() => {
    document.body.style.setProperty("--seat-bar", `${bar.offsetHeight}px`);
  }).observe(bar);

  window.addEventListener("scroll", pin, { passive: true });
  presence.on("change", draw);
  entry.on("change", draw);
  standby.on("change", draw);
  draw();
  return bar;
}
