import { h, setText } from "./dom.js";

/**
 * A labelled field for a whole number, which passes on only those within its range.
 * @param {{ label: string, min: number, max: number, onChange: (count: number) => void }} options
 */
export function countField({ label, min, max, onChange }) {
  const input = h("input", { type: "number", inputmode: "numeric", min: `${min}`, max: `${max}` });
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {boolean} valid */
  function mark(valid) {
    input.setAttribute("aria-invalid", `${!valid}`);
    setText(problem, valid ? "" : `Type a whole number from ${min} to ${max}.`);
  }

  input.addEventListener("change", () => {
    const count = input.valueAsNumber;
    const valid = Number.isInteger(count) && count >= min && count <= max;
    mark(valid);
    if (valid) onChange(count);
  });
  return {
    element: h("div", {}, h("label", { class: "field" }, label, input), problem),
    /** @param {number} count */
    set(count) {
      input.value = `${count}`;
      mark(true);
    },
  };
}
