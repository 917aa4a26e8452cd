/** Bests and averages on screen. */
import { t } from "../../i18n/index.js";
import { LENGTHS, METRICS } from "../../practice/averages.js";
import { h, setText } from "../../ui/dom.js";
import { segmented } from "../../ui/segmented.js";
import { figures } from "./parts.js";
import { lengthName, metricName, scoreText } from "./wording.js";

/** @import { Figures, Metric } from "../../practice/averages.js" */

/** The best single and the current short averages, for a screen with no room for the table. */
export function summaryRow() {
  const row = figures(t("history.best"), "ao5", "ao12");
  row.element.classList.add("practice-summary");
  return {
    element: row.element,
    /**
     * @param {Figures} all
     * @param {Metric} metric
     */
    set(all, metric) {
      const { best, current } = all[metric];
      const scores = [best[0], current[1], current[2]];
      row.set(...scores.map((score, index) => scoreText(score, metric, LENGTHS[index])));
    },
  };
}

/**
 * The current and the best of each length, by the metric that is picked above them.
 * @param {import("./times.js").Times} times
 */
export function figureTable(times) {
  const choices = METRICS.map(
    (metric) => /** @type {[Metric, string]} */ ([metric, metricName(metric)]),
  );
  const metrics = segmented(t("history.metric"), choices, (metric) => {
    times.metric = metric;
  });
  const cells = LENGTHS.map(() => [h("td"), h("td")]);
  const rows = LENGTHS.map((length, index) =>
    h("tr", {}, h("th", { scope: "row" }, lengthName(length)), ...cells[index]),
  );
  const names = [t("history.current"), t("history.best")];
  const head = h("tr", {}, h("td"), ...names.map((name) => h("th", { scope: "col" }, name)));
  const table = h("table", { "aria-label": t("history.figures") }, h("thead", {}, head));
  table.append(h("tbody", {}, ...rows));
  return {
    element: h("div", { class: "figure-table" }, metrics.element, table),
    /**
     * @param {Figures} all
     * @param {Figures["beaten"]} beaten
     */
    set(all, beaten) {
      const { metric } = times;
      metrics.set(metric);
      for (const [index, length] of LENGTHS.entries()) {
        const [current, best] = cells[index];
        setText(current, scoreText(all[metric].current[index], metric, length));
        setText(best, scoreText(all[metric].best[index], metric, length));
        const isNew = beaten.some((one) => one.metric === metric && one.length === length);
        best.classList.toggle("new-best", isNew);
      }
    },
  };
}
