import { rememberName } from "../net/identity.js";
import { h } from "./dom.js";

/** @import { Connection } from "../net/connection.js" */

/**
 * The player's name, changed in place. The server alone judges a name.
 * @param {Connection} connection
 */
export function nameEditor(connection) {
  const field = h("input", {
    "aria-label": "Your name",
    "aria-describedby": "name-problem",
    title: "Change your name",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    dir: "auto",
  });
  const problem = h("p", { id: "name-problem", class: "masthead-problem toast", role: "alert" });
  const form = h("form", { class: "name-editor", hidden: "" }, field, problem);
  /** @type {number | null} */
  let pendingRef = null;

  function revert() {
    field.value = connection.player?.name ?? "";
    problem.textContent = "";
  }

  function submit() {
    if (field.value === connection.player?.name) field.blur();
    else pendingRef = connection.request({ type: "rename", name: field.value });
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  field.addEventListener("focus", () => field.select());
  field.addEventListener("input", () => problem.replaceChildren());
  field.addEventListener("blur", () => (problem.textContent ? revert() : submit()));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    revert();
    field.blur();
  });

  connection.on("status", (status) => {
    field.disabled = status !== "online";
    pendingRef = null;
  });
  connection.on("player", ({ name }) => {
    if (pendingRef !== null) rememberName(name);
    pendingRef = null;
    form.hidden = false;
    revert();
    field.blur();
  });
  connection.on("message", (message) => {
    if (message.type !== "error" || message.ref !== pendingRef) return;
    pendingRef = null;
    problem.textContent = message.message;
    field.focus();
  });
  return form;
}
