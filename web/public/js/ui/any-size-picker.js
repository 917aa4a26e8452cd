import { t } from "../i18n/index.js";
import { parseSize, SIDES } from "../rules/board.js";
import { h } from "./dom.js";

/**
 * Picks any size, as "WxH".
 * @param {{ value: string, onChange: (value: string) => void }} options
 */
export function anySizePicker({ value, onChange }) {
  const [columns, rows] = [sideSelect(), sideSelect()];
  const element = h(
    "div",
    { class: "any-size-picker", role: "group", "aria-label": t("picker.boardSize") },
    h("label", { class: "field" }, t("picker.columns"), columns),
    h("label", { class: "field" }, t("picker.rows"), rows),
  );
  element.addEventListener("change", () => onChange(`${columns.value}x${rows.value}`));

  /** @param {string} size */
  function set(size) {
    const { width, height } = parseSize(size);
    columns.value = `${width}`;
    rows.value = `${height}`;
  }

  set(value);
  return { element, set };
}

function sideSelect() {
  return h("select", {}, ...SIDES.map((side) => h("option", { value: `${side}` }, `${side}`)));
}
