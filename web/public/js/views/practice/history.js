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
const DATE = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** The best time and the current averages. */
export function summaryRow() {
  const row = figures("Best", "ao5", "ao12");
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
  const dialog = sheet("History", h("label", { class: "field" }, "Showing", select), body);
  /** @type {Plan[]} */
  let plans = [];
  select.addEventListener("change", draw);

  function draw() {
    const plan = plans[select.selectedIndex];
    const solves = history.ofPlan(plan);
    if (!solves.length) {
      const text = history.isNewer(plan.size)
        ? "A newer version of Tilerace saved this history. It is left as it is, and new solves are not added."
        : "No solves yet. Your times will gather here, on this device only.";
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
    const exportButton = button(`Export ${formatSize(plan.size)} as CSV`, save);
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
    label: `Trend of your last ${Math.min(times.length, CHARTED_SOLVES)} times`,
    formatY: (ms) => formatTime(ms),
    series: [
      { name: "Time", points: points(times), dots: true },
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
  const rows = solves.slice(-LISTED_SOLVES).map((solve) => {
    const { at, ms, moves } = solve;
    const time = counts(solve) ? formatTime(ms, 3) : `(${formatTime(ms, 3)})`;
    const cells = [
      time,
      `${moves}`,
      formatTps(moves, ms),
      DATE.format(at),
      confirmButton("Delete", "Sure?", () => onDelete(solve)),
    ];
    return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
  });
  const names = ["Time", "Moves", "TPS", "Date"].map((name) => h("th", {}, name));
  const listed = rows.length < solves.length ? `The last ${rows.length} of ${solves.length}` : "";
  const uncounted = solves.every(counts) ? "" : "Times in brackets count for no best or average";
  return h(
    "table",
    {},
    h("caption", {}, [listed, uncounted].filter(Boolean).join(". ")),
    h("thead", {}, h("tr", {}, ...names, h("td"))),
    h("tbody", {}, ...rows.reverse()),
  );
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
