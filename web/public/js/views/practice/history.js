import { formatNumber, language, t } from "../../i18n/index.js";
import { DNF, rollingAverages } from "../../practice/averages.js";
import { isSamePlan } from "../../practice/plan.js";
import { shelf } from "../../practice/shelf.js";
import { counts } from "../../practice/solve.js";
import { button, h, redrawKeepingFocus, setText } from "../../ui/dom.js";
import { formatTps } from "../../ui/format.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { lineChart } from "../../ui/line-chart.js";
import { confirmButton } from "../../ui/presses.js";
import { formatDate } from "../../ui/records.js";
import { figureTable } from "./figures.js";
import { fileTools } from "./files.js";
import { keepingNote, keepingProblem } from "./keeping.js";
import { sheet } from "./parts.js";
import { sessionPicker, sessionTools, undoBar } from "./sessions.js";
import { splitTrends } from "./splits.js";
import { metricName, planName, scoreText, solveText } from "./wording.js";

/** @import { Metric } from "../../practice/averages.js" */
/** @import { Plan } from "../../practice/plan.js" */
/** @import { SolveEntry } from "../../practice/solve.js" */

const LISTED_SOLVES = 50;
const CHARTED_SOLVES = 200;
/** The splits of so many moves take a moment to work out. */
const MAX_SPLIT_MOVES = 100_000;

/**
 * A session in full: its figures, trends and solves under each plan, and its files.
 * @param {import("./table.js").Table} table
 * @param {import("./times.js").Times} times
 * @param {(id: string) => void} open Shows one solve.
 * @param {AbortSignal} signal
 */
export function historyDialog(table, times, open, signal) {
  let plan = table.plan;
  /** @type {Plan[]} */
  let plans = [];
  /** How many of the latest solves lie on earlier pages of the list. */
  let skipped = 0;
  let drawn = "";

  const select = h("select");
  const [picker, tools, undo] = [sessionPicker(times), sessionTools(times), undoBar(times)];
  const figures = figureTable(times);
  const files = fileTools(times, { shownPlan: () => plan, onImport: showPlan }, signal);
  const [trends, list] = [
    h("div", { class: "history-trends" }),
    h("div", { class: "history-list", tabindex: "-1" }),
  ];
  const [problem, note] = [h("p", { class: "problem" }), h("p", { class: "hint" })];
  const dialog = sheet(
    t("history.title"),
    picker.element,
    tools.element,
    h("label", { class: "field" }, t("history.showing"), select),
    files.element,
    h("div", { class: "history" }, figures.element, list, trends),
    h("div", {}, problem, note),
    undo.element,
  );
  const redraw = frameLoop(() => dialog.open && draw(), signal);

  /** @param {Plan} wanted */
  function showPlan({ size, mode, shuffle }) {
    [plan, skipped] = [{ size, mode, shuffle }, 0];
    redraw();
  }

  function draw() {
    const listing = shelf.listing(times.sessionId, plan);
    drawPlans();
    for (const part of [picker, undo]) part.draw();
    figures.set(listing.figures, []);
    figures.element.hidden = !listing.figures.time.scores.length;
    files.draw(!figures.element.hidden);
    setText(problem, keepingProblem());
    setText(note, keepingNote());
    drawSolves(listing);
    return false;
  }

  function drawPlans() {
    const all = [table.plan, plan, ...(times.session?.plans ?? [])];
    const distinct = all.filter((one, index) => all.findIndex((a) => isSamePlan(a, one)) === index);
    const [first, ...rest] = distinct;
    rest.sort((a, b) => planName(a).localeCompare(planName(b), language, { numeric: true }));
    if (`${[first, ...rest].map(planName)}` !== `${plans.map(planName)}`) {
      plans = [first, ...rest];
      select.replaceChildren(...plans.map((one) => h("option", {}, planName(one))));
    }
    select.selectedIndex = plans.findIndex((one) => isSamePlan(one, plan));
  }

  /** @param {import("../../practice/listing.js").Listing} listing */
  function drawSolves({ entries, figures, isReady }) {
    if (skipped >= entries.length) skipped = 0;
    const end = entries.length - skipped;
    const page = entries.slice(Math.max(0, end - LISTED_SOLVES), end);
    const { scores } = figures[times.metric];
    const state = JSON.stringify([isReady, times.metric, entries.length, scores.length, page]);
    if (state === drawn) return;
    drawn = state;
    const empty = h(
      "p",
      { class: "history-empty" },
      t(isReady ? "history.empty" : "common.loading"),
    );
    if (page.length)
      redrawKeepingFocus(list, solveTable(page, entries.length), pager(entries.length));
    else list.replaceChildren(empty);
    const chart = trend(scores, times.metric);
    trends.replaceChildren(chart);
    recentBoards(entries).then(
      (solves) => state === drawn && trends.append(...splitTrends(solves)),
    );
  }

  /**
   * @param {SolveEntry[]} page
   * @param {number} total
   */
  function solveTable(page, total) {
    const rows = page.map(({ id, solve }) => {
      const { ended_at, time_ms, move_count } = solve;
      const remove = () => {
        list.focus({ preventScroll: true });
        times.deleteSolve(id, solveText(solve));
      };
      const cells = [
        button(solveText(solve), () => open(id), "quiet"),
        move_count === null ? "–" : formatNumber(move_count),
        move_count === null ? "–" : formatTps(move_count, time_ms),
        formatDate(ended_at),
        confirmButton(t("history.delete"), t("common.sure"), remove),
      ];
      return h("tr", {}, ...cells.map((cell) => h("td", {}, cell)));
    });
    const names = [t("history.time"), t("history.moves"), t("practice.tps"), t("history.date")];
    const range = { first: total - skipped - page.length + 1, last: total - skipped, total };
    const caption = [
      total > page.length ? t("history.range", range) : "",
      page.every(({ solve }) => counts(solve)) ? "" : t("history.brackets"),
    ];
    return h(
      "table",
      { class: "solve-table" },
      h("caption", {}, caption.filter(Boolean).join(" · ")),
      h("thead", {}, h("tr", {}, ...names.map((name) => h("th", {}, name)), h("td"))),
      h("tbody", {}, ...rows.reverse()),
    );
  }

  /** @param {number} total */
  function pager(total) {
    /**
     * @param {string} label
     * @param {number} to
     */
    const turn = (label, to) => {
      const go = () => {
        skipped = to;
        list.focus();
        draw();
        list.scrollTo(0, 0);
      };
      return to >= 0 && to < total ? button(label, go, "quiet") : "";
    };
    const newer = turn(t("history.newerSolves"), skipped - LISTED_SOLVES);
    const older = turn(t("history.olderSolves"), skipped + LISTED_SOLVES);
    return h("div", { class: "practice-links" }, newer, older);
  }

  select.addEventListener("change", () => showPlan(plans[select.selectedIndex]));
  dialog.addEventListener("close", tools.close);
  times.on("change", redraw);
  // What an import said is no longer true once something is deleted.
  shelf.on(
    "change",
    (changed) => changed.some((one) => !one.solve && !one.session) && files.reset(),
    signal,
  );

  function show() {
    if (dialog.open) return;
    [plan, skipped] = [table.plan, 0];
    files.reset();
    draw();
    dialog.showModal();
  }

  return {
    element: dialog,
    show,
    /** @param {File} file */
    importFile(file) {
      show();
      files.importFile(file);
    },
  };
}

/**
 * @param {number[]} scores
 * @param {Metric} metric
 */
function trend(scores, metric) {
  const longest = 12;
  const recent = scores.slice(-CHARTED_SOLVES - longest);
  /** @param {(number | null)[]} values */
  const points = (values) =>
    values.flatMap((y, x) =>
      y === null || y === DNF || x < recent.length - CHARTED_SOLVES ? [] : { x, y: Math.abs(y) },
    );
  if (points(recent).length < 2) return "";
  return lineChart({
    label: t("history.trend", { count: Math.min(scores.length, CHARTED_SOLVES) }),
    formatY: (score) => scoreText(score, metric),
    series: [
      { name: metricName(metric), points: points(recent), dots: true },
      { name: "ao5", points: points(rollingAverages(recent, 5)) },
      { name: "ao12", points: points(rollingAverages(recent, longest)) },
    ],
  });
}

/**
 * The boards of the latest solves that count, oldest first.
 * @param {SolveEntry[]} entries
 */
async function recentBoards(entries) {
  const ids = [];
  let moves = 0;
  for (const { id, solve } of entries.slice(-CHARTED_SOLVES).reverse()) {
    if (ids.length === LISTED_SOLVES || moves > MAX_SPLIT_MOVES) break;
    if (!counts(solve) || solve.dnf) continue;
    ids.unshift(id);
    moves += solve.move_count ?? 0;
  }
  return (await shelf.library.whole(ids)).map(({ boards = [] }) => boards);
}
