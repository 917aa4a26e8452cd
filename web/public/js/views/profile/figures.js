import { formatNumber, rich, t } from "../../i18n/index.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { h } from "../../ui/dom.js";
import { formatRating, formatSize, formatTime } from "../../ui/format.js";
import { lineChart } from "../../ui/line-chart.js";
import {
  formatDate,
  link,
  note,
  panel,
  playerLink,
  row,
  table,
  timeLink,
} from "../../ui/records.js";

/**
 * @import { Player } from "../../net/protocol.js"
 *
 * @typedef {{ started_at: number, rating: number }} RatingPoint
 * @typedef {{ rating: number, races: number, provisional: boolean, history: RatingPoint[],
 *   uncounted?: RatingPoint[] }} Rating
 * @typedef {{ time_ms: number, race: string }} Best
 * @typedef {{ races: number, wins: number, alone?: number, ao5_ms: number | null, ao12_ms: number | null,
 *   best: { time?: Best, ao5?: Best, ao12?: Best } }} Tally
 * @typedef {{ player: Player, wins: number, losses: number, draws: number }} Rival
 *
 * @typedef {Player & { registered: boolean, created_at: number | null,
 *   ratings: Record<string, Rating>, sizes: Record<string, Tally>, rivals: Rival[],
 *   practice?: Record<string, { solves: number, best_ms: number }>,
 *   versus: Rival | null, podiums?: import("../../tournament/types.js").Summary[] }} Profile
 */

const NONE = "–";

/** @param {Profile} profile */
export function ratings({ ratings }) {
  const tiles = QUEUE_SIZES.map((size) => {
    const own = ratings[size];
    return h(
      "li",
      {},
      link(`leaderboard?size=${size}`, formatSize(size)),
      h("b", {}, own ? formatRating(own) : NONE),
      own ? t("profile.ratedRaces", { count: own.races }) : t("profile.unrated"),
    );
  });
  const section = panel(t("profile.ratings"), h("ul", { class: "rating-tiles" }, ...tiles));
  const all = Object.values(ratings);
  const series = QUEUE_SIZES.map((size) => {
    const { history = [], uncounted = [] } = ratings[size] ?? {};
    return { name: formatSize(size), points: pointsOf([...history, ...uncounted]) };
  });
  if (series.some(({ points }) => points.length > 1)) {
    const points = pointsOf(all.flatMap(({ uncounted = [] }) => uncounted));
    const marked = [...series, { name: t("profile.voidedOrHeld"), points, dots: true }];
    section.append(
      lineChart({ label: t("profile.ratingChart"), series: marked, formatX: formatDate }),
    );
  }
  if (!all.length) section.append(note(t("profile.noRatings")));
  if (all.some(({ uncounted }) => uncounted)) section.append(note(t("profile.uncounted")));
  if (all.some(({ provisional }) => provisional)) section.append(note(t("records.provisional")));
  return section;
}

/** @param {RatingPoint[]} races */
function pointsOf(races) {
  return races.map(({ started_at: x, rating: y }) => ({ x, y })).sort((a, b) => a.x - b.x);
}

/** @param {Profile} profile */
export function bests({ sizes }) {
  const record = (/** @type {Best | undefined} */ best) => (best ? timeLink(best) : NONE);
  /**
   * @param {Best | undefined} best
   * @param {number | null} present
   */
  const average = (best, present) =>
    h(
      "span",
      {},
      record(best),
      present ? h("small", {}, t("profile.presentAverage", { time: formatTime(present) })) : "",
    );
  const rows = bySize(sizes).map(([size, { races, wins, alone = 0, best, ao5_ms, ao12_ms }]) =>
    row(
      formatSize(size),
      races > alone ? t("profile.winsOf", { wins, races: races - alone }) : "–",
      record(best.time),
      average(best.ao5, ao5_ms),
      average(best.ao12, ao12_ms),
    ),
  );
  return panel(
    t("profile.bests"),
    table([t("records.size"), t("profile.wins"), t("records.time"), "ao5", "ao12"], rows),
    note(t("profile.averages")),
  );
}

/** @param {NonNullable<Profile["practice"]>} sizes */
export function practice(sizes) {
  const rows = bySize(sizes).map(([size, { solves, best_ms }]) =>
    row(formatSize(size), formatNumber(solves), formatTime(best_ms)),
  );
  const headings = [t("records.size"), t("profile.solves"), t("history.best")];
  return panel(t("nav.practice"), table(headings, rows), note(t("profile.practiceText")));
}

/**
 * @template Value
 * @param {Record<string, Value>} sizes
 */
function bySize(sizes) {
  return Object.entries(sizes).sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
}

/** @param {Profile} profile */
export function headToHead({ rivals, versus }) {
  const rows = rivals.map(({ player, wins, losses, draws }) =>
    row(playerLink(player), ...[wins, losses, draws].map((count) => formatNumber(count))),
  );
  // The record is the profile's, so its losses are the viewer's wins.
  const own =
    versus && t("profile.record", { won: versus.losses, lost: versus.wins, drawn: versus.draws });
  return panel(
    t("profile.headToHead"),
    own ? h("p", {}, ...rich("profile.versus", { record: h("b", {}, own) })) : "",
    rows.length
      ? table(
          [t("profile.rival"), t("profile.wins"), t("profile.losses"), t("profile.draws")],
          rows,
        )
      : note(t("profile.noDuels")),
  );
}
