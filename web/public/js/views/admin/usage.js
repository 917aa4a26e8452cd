/** How much the site is used: what is live now, and each of the last 30 days. */
import { keepReading } from "../../admin/parts.js";
import { formatNumber, language, t } from "../../i18n/index.js";
import { h } from "../../ui/dom.js";
import { lineChart } from "../../ui/line-chart.js";
import { panel, row, table } from "../../ui/records.js";

/** @import { Overview } from "../../admin/types.js" */

const LIVE = /** @type {const} */ (["online", "waiting", "rooms", "tournaments"]);
const DAILY = /** @type {const} */ (["players", "new_players", "races"]);

/** @type {import("./index.js").Section} */
export function usage(context) {
  const panels = h("div", { class: "admin-stack" });

  /** @param {Overview} overview */
  function show({ live, days, count_failed }) {
    const tiles = LIVE.map((name) =>
      h("li", {}, h("b", {}, formatNumber(live[name])), t(`admin.live.${name}`)),
    );
    const now = panel(t("admin.now"), h("ul", { class: "rating-tiles" }, ...tiles));
    const failure = count_failed ? t("admin.countFailed") : "";
    if (!days.length) {
      panels.replaceChildren(now);
      return failure || t("common.loading");
    }
    const title = t("admin.lastDays", { count: days.length });
    panels.replaceChildren(now, panel(title, chart(days), dayTable(days)));
    return failure;
  }

  const { status, refresh } = keepReading(context, () => "api/admin/overview", show);
  return { parts: [status, panels], refresh };
}

/** @param {string} day A date in the server's zone, which the device's zone must not shift. */
function formatShortDay(day) {
  const parts = /** @type {const} */ ({ day: "numeric", month: "short", timeZone: "UTC" });
  return new Date(day).toLocaleDateString(language, parts);
}

/** @param {Overview["days"]} days */
function chart(days) {
  const series = DAILY.map((name) => ({
    name: t(`admin.daily.${name}`),
    points: days.map((day, x) => ({ x, y: day[name] })),
  }));
  // An even top keeps the label halfway up a whole number.
  const most = Math.max(1, ...series.flatMap(({ points }) => points.map(({ y }) => y)));
  return lineChart({
    label: t("admin.lastDays", { count: days.length }),
    series,
    formatX: (x) => formatShortDay(days[x].day),
    reach: [0, most + (most % 2)].map((y) => ({ x: 0, y })),
  });
}

/** @param {Overview["days"]} days */
function dayTable(days) {
  const unbroken = (/** @type {string} */ text) => text.replaceAll(" ", "\u00a0");
  const rows = days.map((day) =>
    row(unbroken(formatShortDay(day.day)), ...DAILY.map((name) => formatNumber(day[name]))),
  );
  return table([t("admin.day"), ...DAILY.map((name) => t(`admin.daily.${name}`))], rows.reverse());
}
