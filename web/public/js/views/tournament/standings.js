import { formatNumber, t } from "../../i18n/index.js";
import { prefersReducedMotion } from "../../lib/motion.js";
import { STANDINGS_AT_ONCE } from "../../tournament/feed.js";
import { hasEnded } from "../../tournament/phase.js";
import { h, setText } from "../../ui/dom.js";
import { formatOutcome, formatTime } from "../../ui/format.js";
import { pager } from "../../ui/pager.js";
import { nameElement } from "../../ui/player-name.js";
import { rebuilder } from "../../ui/rebuilder.js";

/** @import { Player } from "../../net/protocol.js" */
/** @import { Standing, View } from "../../tournament/types.js" */

const SLIDE_MS = 900;

/**
 * "14 points", or with averages "12.34".
 * @param {Standing} row
 * @param {View} view
 */
export function scoreText({ points, average_ms }, view) {
  if (view.bracket) return t("tournament.wins", { count: points });
  if (!isByAverage(view)) return t("tournament.points", { count: points });
  return average_ms === null ? t("tournament.noAverage") : formatTime(average_ms);
}

/**
 * Until a first race has been scored, all are level and only their names are shown.
 * @param {View} view
 */
export function hasStandings({ started_at, ended_at, bracket, standings }) {
  return !!started_at && (!!ended_at || !!bracket || standings.some((row) => row.results.length));
}

/** @param {View} view */
function isByAverage({ format, settings }) {
  return format !== "arena" && settings.scoring === "average";
}

/**
 * An organiser can press it, to rename or remove its owner.
 * @param {Player} player
 * @param {((player: string) => void) | null} manage
 */
export function entrantName(player, manage) {
  if (!manage || !player.id) return nameElement(player);
  const element = h(
    "button",
    { type: "button", class: "entrant-button", "data-key": player.id },
    nameElement(player),
  );
  element.addEventListener("click", () => manage(player.id));
  return element;
}

/**
 * Rows slide to their new places.
 * @param {import("../../tournament/feed.js").Feed} feed
 * @param {((player: string) => void) | null} manage Null where not even an organiser may.
 * @returns {import("./types.js").Part}
 */
export function standings(feed, manage) {
  const list = h("ol");
  const rebuild = rebuilder(list);
  const pages = pager(t("tournament.moreStandings"), (step) => {
    feed.offsets.standings = Math.max(0, feed.offsets.standings + step * STANDINGS_AT_ONCE);
    feed.refresh();
  });
  const tieBreak = h("p", { class: "hint" }, t("tournament.tieBreak"));
  const [title, legend] = [h("h2", {}, t("tournament.standings")), h("span")];
  const element = h(
    "section",
    { class: "tournament-standings" },
    h("header", {}, title, legend),
    list,
    tieBreak,
    pages.element,
  );
  /** @type {View | null} */
  let drawn = null;

  /** Where each row is within the list, by its player. */
  function positions() {
    const rows = [...list.querySelectorAll("li")];
    return new Map(
      rows.map((row) => [row.dataset.player, { row, x: row.offsetLeft, y: row.offsetTop }]),
    );
  }

  return {
    element,
    draw({ view, news }) {
      element.hidden = !hasStandings(view) && !feed.offsets.standings;
      if (element.hidden || view === drawn) return;
      drawn = view;
      const [rows, before] = [view.standings.slice(0, STANDINGS_AT_ONCE), positions()];
      const [ownId, canManage] = [news.you?.player.id, !!view.key];
      rebuild([rows, ownId, canManage, !!view.bracket, view.phase], () =>
        rows.map((row) => standingRow(row, view, ownId, canManage ? manage : null)),
      );
      const cut = view.format === "knockout" && !view.bracket ? view.settings.bracket_size : null;
      if (cut && cut < view.entrants) {
        list.children[cut - 1 - feed.offsets.standings]?.classList.add("last-to-qualify");
      }
      const isStill = prefersReducedMotion();
      for (const [player, { row, x, y }] of isStill ? [] : positions()) {
        const old = player && before.get(player);
        if (!old || (old.x === x && old.y === y)) continue;
        const frames = { translate: [`${old.x - x}px ${old.y - y}px`, "0 0"] };
        row.animate(frames, { duration: SLIDE_MS, easing: "ease-in-out" });
      }
      const isSplit = (/** @type {Standing} */ row, /** @type {number} */ index) =>
        row.points === rows[index - 1]?.points && row.place !== rows[index - 1].place;
      const isByPoints = view.format !== "arena" && !view.bracket && !isByAverage(view);
      tieBreak.hidden = !isByPoints || !rows.some(isSplit);
      const unit = isByAverage(view) ? t("tournament.byAverage") : t("tournament.byPoints");
      setText(legend, view.bracket ? t("tournament.byWins") : unit);
      pages.show(
        feed.offsets.standings / STANDINGS_AT_ONCE,
        Math.ceil(view.entrants / STANDINGS_AT_ONCE),
      );
    },
  };
}

/**
 * @param {Standing} row
 * @param {View} view
 * @param {string | undefined} ownId
 * @param {((player: string) => void) | null} manage
 */
function standingRow(row, view, ownId, manage) {
  const { player, place, points, average_ms, status } = row;
  const average = average_ms === null ? "–" : formatTime(average_ms);
  const score = isByAverage(view) && !view.bracket ? average : formatNumber(points);
  const item = h(
    "li",
    { "data-player": player.id, "data-status": status },
    h("span", { class: "standing-number" }, formatNumber(place)),
    h("span", { class: "standing-entrant" }, entrantName(player, manage)),
    h("small", {}, remark(row, view)),
    h("b", {}, score),
  );
  if (player.id === ownId) item.ariaCurrent = "true";
  return item;
}

/**
 * Why someone is not racing, or else how their last race went.
 * @param {Standing} row
 * @param {View} view
 */
function remark({ status, present, on_streak, results }, view) {
  if (status === "disqualified") return t("tournament.status.disqualified");
  if (hasEnded(view)) return "";
  if (status === "knocked_out" || status === "paused") return t(`tournament.status.${status}`);
  if (!present) return t("lobby.away");
  if (view.format === "arena") return on_streak ? t("tournament.streak") : "";
  const last = results.at(-1);
  const isLatest = last?.round === view.round - Number(view.in_round);
  return last?.finish && isLatest && !view.bracket ? formatOutcome(last.finish) : "";
}
