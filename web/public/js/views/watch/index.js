import { embedButton } from "../../embed/button.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { pollRooms } from "../../race/live-rooms.js";
import { h } from "../../ui/dom.js";
import { pager } from "../../ui/pager.js";
import { liveList } from "./live-list.js";

const PAGE_SIZE = 12;

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, signal }) {
  let offset = 0;
  const list = liveList(signal);
  const pages = pager(t("watch.more"), (step) => turnTo(offset + step * PAGE_SIZE));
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
  root.replaceChildren(
    h("div", { class: "watch" }, header, list.element, race, pages.element, embed),
  );
  document.title = t("preview.liveTitle");

  /** @param {number} first */
  function turnTo(first) {
    offset = Math.max(0, first);
    refresh();
  }

  /** @param {import("../../race/live-rooms.js").Page | null} page */
  function show(page) {
    const count = Math.ceil((page?.total ?? 0) / PAGE_SIZE);
    if (page && offset > 0 && offset >= page.total) return turnTo((count - 1) * PAGE_SIZE);
    list.show(page);
    if (!page) return;
    race.hidden = count > 0;
    pages.show(offset / PAGE_SIZE, count);
  }
  const refresh = pollRooms(() => ({ offset, limit: PAGE_SIZE }), show, signal);
}
