import { t } from "../i18n/index.js";
import { h, setText } from "./dom.js";

/**
 * A labelled field for a whole number, which passes on only those within its range.
 * @param {{ label: string, min: number, max: number, onChange: (count: number) => void }} options
 */
export function countField({ label, min, max, onChange }) {
  const input = h("input", { type: "number", inputmode: "numeric", min: `${min}`, max: `${max}` });
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {ReturnType<typeof findFault>} cause Empty if there is no problem. */
  function mark(cause) {
    input.setAttribute("aria-invalid", `${cause !== ""}`);
    setText(problem, cause && t(cause, { min: `${min}`, max: `${max}` }));
  }

  function findFault() {
    const count = input.valueAsNumber;
    if (count > max) return "picker.tooMany";
    if (count < min) return "picker.tooFew";
    return Number.isInteger(count) ? "" : "picker.notWhole";
  }

  // No further digit can mend a number that is too large, so that is said at once.
  input.addEventListener("input", () => mark(input.valueAsNumber > max ? findFault() : ""));
  input.addEventListener("change", () => {
    const cause = findFault();
    mark(cause);
    if (!cause) onChange(input.valueAsNumber);
  });
  return {
    element: h("div", {}, h("label", { class: "field" }, label, input), problem),
    /** @param {number} count */
    set(count) {
      input.value = `${count}`;
      mark("");
    },
  };
}
