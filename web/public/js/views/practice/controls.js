import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { FEWEST } from "../../practice/plan.js";
import { button, h, setText } from "../../ui/dom.js";
import { summaryRow } from "./figures.js";
import { keepingProblem } from "./keeping.js";
import { mainMetric } from "./times.js";

/**
 * The buttons under the clock.
 * @param {import("./table.js").Table} table
 * @param {import("./times.js").Times} times
 * @param {object} parts
 * @param {HTMLElement} parts.hint
 * @param {HTMLElement} parts.last
 * @param {() => void} parts.showOptions
 * @param {() => void} parts.showHistory
 * @param {() => void} parts.showExchange
 */
export function controlPanel(table, times, { hint, last, showOptions, showHistory, showExchange }) {
  const start = button(t("practice.start"), () => table.start(), "primary");
  start.setAttribute("aria-keyshortcuts", "Enter");
  const undo = button(t("common.undo"), () => table.undo());
  undo.title = t("practice.aboutUndo");
  const dropPasted = button(t("practice.backToShuffles"), () => {
    table.choose({});
    start.focus();
  });
  const summary = summaryRow();
  const problem = h("p", { class: "problem", role: "alert" });
  const element = h(
    "div",
    { class: "practice-controls" },
    start,
    hint,
    undo,
    button(t("practice.puzzle"), showOptions),
    problem,
    h(
      "div",
      { class: "practice-links" },
      button(t("history.title"), showHistory, "quiet"),
      button(t("paste.title"), showExchange, "quiet"),
      h("a", { class: "button quiet", href: appUrl("learn") }, t("nav.learn")),
    ),
    summary.element,
    dropPasted,
    last,
  );

  return {
    element,
    focus: () => start.focus(),
    draw() {
      setText(start, table.run ? t("practice.restart") : t("practice.start"));
      const undoes = table.plan.mode === FEWEST;
      hint.toggleAttribute("hidden", undoes);
      undo.toggleAttribute("hidden", !undoes);
      // It is not `disabled`, which would drop the focus when the last move is taken back.
      if (undoes) undo.setAttribute("aria-disabled", `${!table.run?.canUndo}`);
    },
    drawTimes() {
      summary.set(times.listing.figures, mainMetric(table.plan));
      summary.element.hidden = table.pastedText !== null;
      dropPasted.hidden = table.pastedText === null;
      setText(problem, keepingProblem());
    },
  };
}
