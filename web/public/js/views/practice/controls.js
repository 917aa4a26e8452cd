import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { FEWEST } from "../../practice/plan.js";
import { button, h, setText } from "../../ui/dom.js";
import { summaryRow } from "./figures.js";
import { keepingProblem } from "./keeping.js";
import { mainMetric } from "./times.js";

/** Where `.practice-last` in the stylesheet has no room kept for it. */
const LOW_SCREEN = "(height < 700px)";

/**
 * The buttons under the clock.
 * @param {import("./table.js").Table} table
 * @param {import("./times.js").Times} times
 * @param {object} parts
 * @param {HTMLElement} parts.hint
 * @param {{ actions: HTMLElement, splits: HTMLElement }} parts.last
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
  const links = h(
    "div",
    { class: "practice-links" },
    button(t("history.title"), showHistory, "quiet"),
    button(t("paste.title"), showExchange, "quiet"),
    h("a", { class: "button quiet practice-learn", href: appUrl("learn") }, t("nav.learn")),
  );
  const [upperRow, lowerRow] = [h("div", {}, links), h("div", {}, last.actions)];
  const lowScreen = matchMedia(LOW_SCREEN);
  const element = h(
    "div",
    { class: "practice-controls" },
    start,
    hint,
    undo,
    button(t("practice.puzzle"), showOptions),
    problem,
    upperRow,
    summary.element,
    dropPasted,
    h("div", { class: "practice-last" }, lowerRow, last.splits),
  );

  return {
    element,
    focus: () => start.focus(),
    /** A low screen has room for one row of links, which after a solve goes to that solve's. */
    placeRows() {
      const isSwapped = last.actions.hasChildNodes() && lowScreen.matches;
      const [upper, lower] = isSwapped ? [last.actions, links] : [links, last.actions];
      if (upper.parentNode === upperRow) return;
      upperRow.replaceChildren(upper);
      lowerRow.replaceChildren(lower);
    },
    draw() {
      const again = table.pastedText ? t("practice.restart") : t("practice.newBoard");
      setText(start, table.run ? again : t("practice.start"));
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
