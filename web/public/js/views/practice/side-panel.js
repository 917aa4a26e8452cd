import { formatNumber, t } from "../../i18n/index.js";
import { h, redrawKeepingFocus } from "../../ui/dom.js";
import { figureTable } from "./figures.js";
import { practiceKeys } from "./keys.js";
import { sessionPicker, undoBar } from "./sessions.js";
import { solveText } from "./wording.js";

const LISTED_SOLVES = 50;

/**
 * The session's figures and latest times, which a wide screen has beside the board.
 * @param {import("./table.js").Table} table
 * @param {import("./times.js").Times} times
 * @param {(id: string) => void} open
 */
export function sidePanel(table, times, open) {
  const [picker, figures, undo] = [sessionPicker(times), figureTable(times), undoBar(times)];
  const apart = h("p", { class: "hint" }, t("history.apart"));
  const list = h("div", { class: "time-list" });
  const parts = [picker.element, figures.element, apart, undo.element, list, practiceKeys()];
  let drawn = "";

  function drawList() {
    const { entries, isReady } = times.listing;
    const latest = entries.slice(-LISTED_SOLVES).reverse();
    const rows = latest.map(({ id, solve }, index) => ({
      id,
      number: formatNumber(entries.length - index),
      text: solveText(solve, times.metric),
    }));
    if (JSON.stringify([isReady, rows]) === drawn) return;
    drawn = JSON.stringify([isReady, rows]);
    const items = rows.map(({ id, number, text }) => {
      const item = h("button", { type: "button" }, h("small", {}, number), " ", text);
      item.addEventListener("click", () => open(id));
      return item;
    });
    const empty = items.length
      ? ""
      : h("p", { class: "hint" }, t(isReady ? "history.none" : "common.loading"));
    redrawKeepingFocus(list, ...items, empty);
  }

  return {
    element: h("section", { class: "practice-times", "aria-label": t("history.times") }, ...parts),
    draw() {
      picker.draw();
      figures.set(times.listing.figures, times.beaten);
      figures.element.hidden = table.pastedText !== null;
      apart.hidden = table.pastedText === null;
      undo.draw();
      drawList();
    },
  };
}
