import { formatNumber, language, t } from "../../i18n/index.js";
import { rollingAverages, summarise } from "../../practice/averages.js";
import { toCsv } from "../../practice/csv.js";
import { counts, kindOf } from "../../practice/history.js";
import { button, h } from "../../ui/dom.js";
import { formatSize, formatTime, formatTps } from "../../ui/format.js";
import { lineChart } from "../../ui/line-chart.js";
import { confirmButton } from "../../ui/presses.js";
import { figures, sheet } from "./parts.js";
import { planName, timeOrDash } from "./wording.js";

/** @import { Solve, SolveHistory } from "../../practice/history.js" */
/** @import { Plan } from "../../practice/plan.js" */

const LISTED_SOLVES = 50;
const CHARTED_SOLVES = 200;

/** The best time and the current averages. */
export function summaryRow() {
  const row = figures(t("history.best"), "ao5", "ao12");
  return {
    element: row.element,
    /** @param {number[]} times */
    set(times) {
      const { best, ao5, ao12 } = summarise(times);
      row.set(...[best, ao5, ao12].map(timeOrDash));
    },
  };
}

/** @param {SolveHistory} history */
export function historyDialog(history) {
  const select = h("select");
  const body = h("div", { class: "history", tabindex: "-1" });
  const dialog = sheet(
    t("history.title"),
    h("label", { class: "field" }, t("history.showing"), select),
    body,
  );
  /** @type {Plan[]} */
  let plans = [];
  select.addEventListener("change", draw);

  function draw() {
    const plan = plans[select.selectedIndex];
    const solves = history.ofPlan(plan);
    if (!solves.length) {
      const text = history.isNewer(plan.size) ? t("history.newer") : t("history.empty");
      body.replaceChildren(h("p", { class: "history-empty" }, text));
      return;
    }
    const times = history.times(plan);
    const summary = summaryRow();
    summary.set(times);
    const table = solveTable(solves, (solve) => {
      history.remove(plan.size, solve);
      draw();
      body.focus({ preventScroll: true });
    });
    const save = () =>
      download(`tilerace-${plan.size}.csv`, toCsv(plan.size, history.ofSize(plan.size)));
    const exportButton = button(t("history.export", { size: formatSize(plan.size) }), save);
    body.replaceChildren(
      summary.element,
      times.length > 1 ? trend(times) : "",
      exportButton,
      table,
    );
  }

  return {
    element: dialog,
    /** @param {Plan} current */
    show(current) {
      const others = history.plans().filter((plan) => !isSamePlan(plan, current));
      plans = [current, ...others];
      select.replaceChildren(...plans.map((plan) => h("option", {}, planName(plan))));
      draw();
      dialog.showModal();
    },
  };
}

/**
 * @param {Plan} a
 * @param {Plan} b
 */
function isSamePlan(a, b) {
  return a.size === b.size && kindOf(a) === kindOf(b);
}

/** @param {number[]} times */
function trend(times) {
  /** @param {(number | null)[]} values */
  const points = (values) =>
    values.flatMap((y, index) => (y === null ? [] : { x: index + 1, y })).slice(-CHARTED_SOLVES);
  return lineChart({
    label: t("history.trend", { count: Math.min(times.length, CHARTED_SOLVES) }),
    formatY: (ms) => formatTime(ms),
    series: [
      { name: t("history.time"), points: points(times), dots: true },
      { name: "ao5", points: points(rollingAverages(times, 5)) },
      { name: "ao12", points: points(rollingAverages(times, 12)) },
    ],
  });
}

/**
 * @param {Solve[]} solves
 * @param {(solve: Solve) => void} onDelete
 */
function solveTable(solves, onDelete) {
  const dates = new Intl.DateTimeFormat(language, { month: "short", day: "numeric" });
  const rows = solves.slice(-LISTED_SOLVES).map((solve) => {
    const { at, ms, moves } = solve;
    const time = counts(solve) ? formatTime(ms, 3) : `(${formatTime(ms, 3)})`;
    const cells = [
      time,
      formatNumber(moves),
      formatTps(moves, ms),
      dates.format(at),
      confirmButton(t("history.delete"), t("history.sure"), () => onDelete(solve)),
    ];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const names = [t("history.time"), t("history.moves"), t("practice.tps"), t("history.date")];
  return h(
    "table",
    {},
    h("caption", {}, tableCaption(solves)),
    h("thead", {}, h("tr", {}, ...names.map((name) => h("th", {}, name)), h("td"))),
    h("tbody", {}, ...rows.reverse()),
  );
}

/** @param {Solve[]} solves */
function tableCaption(solves) {
  const allCount = solves.every(counts);
  if (solves.length <= LISTED_SOLVES) return allCount ? "" : t("history.brackets");
  const values = { listed: LISTED_SOLVES, total: solves.length };
  return t(allCount ? "history.latest" : "history.latestWithBrackets", values);
}

/**
 * @param {string} name
 * @param {string} csv
 */
function download(name, csv) {
  h("a", {
    download: name,
    href: `data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`,
  }).click();
}
