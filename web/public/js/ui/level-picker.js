import { h } from "./dom.js";

const LEVELS = ["Beginner", "Casual", "Skilled", "Expert", "Champion"];

/** A choice of the bots' levels. Its `value` is the level's number, from 1. */
export function levelPicker() {
  const options = LEVELS.map((name, index) =>
    h("option", { value: `${index + 1}` }, `${index + 1} · ${name}`),
  );
  return h("select", { class: "button", "aria-label": "Bot level" }, ...options);
}
