import { embedButton } from "../../embed/button.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { pollRooms } from "../../race/live-rooms.js";
import { button, h, setText } from "../../ui/dom.js";
import { liveList } from "./live-list.js";

const PAGE_SIZE = 12;

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, signal }) {
  let offset = 0;
  const list = liveList(signal);
  const previous = button(t("watch.previous"), () => turnTo(offset - PAGE_SIZE));
  const next = button(t("watch.next"), () => turnTo(offset + PAGE_SIZE));
  const place = h("span");
  const pager = h("nav", { "aria-label": t("watch.more"), hidden: "" }, previous, place, next);
  const tv = h("a", { class: "button", href: appUrl("tv") }, t("watch.tv"));
  const tournaments = h(
    "a",
    { class: "button", href: appUrl("tournaments") },
    t("nav.tournaments"),
  );
  const race = h(
    "a",
    { class: "button primary", href: appUrl(""), hidden: "" },
    t("watch.startRace"),
  );
  const header = h(
    "header",
    {},
    h("h1", {}, t("watch.title")),
    h("div", { class: "actions" }, tournaments, tv),
  );
  const embed = h("div", { class: "small-print" }, embedButton("tv", t("embed.copyTv")));
  root.replaceChildren(h("div", { class: "watch" }, header, list.element, race, pager, embed));
  document.title = t("watch.pageTitle");

  /** @param {number} first */
  function turnTo(first) {
    offset = Math.max(0, first);
    refresh();
  }

  /** @param {import("../../race/live-rooms.js").Page | null} page */
  function show(page) {
    const pages = Math.ceil((page?.total ?? 0) / PAGE_SIZE);
    if (page && offset > 0 && offset >= page.total) return turnTo((pages - 1) * PAGE_SIZE);
    list.show(page);
    if (!page) return;
    race.hidden = pages > 0;
    pager.hidden = pages < 2;
    previous.disabled = offset === 0;
    next.disabled = page.next_offset === null;
    setText(place, t("watch.page", { page: offset / PAGE_SIZE + 1, pages }));
  }
  const refresh = pollRooms(() => ({ offset, limit: PAGE_SIZE }), show, signal);
}
