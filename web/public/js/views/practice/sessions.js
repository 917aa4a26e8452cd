/** Picking, making, renaming and deleting sessions, and taking a deletion back. */
import { t } from "../../i18n/index.js";
import { MAX_NAME_LENGTH, sessionName } from "../../practice/solve.js";
import { button, h, setText } from "../../ui/dom.js";
import { limitLength } from "../../ui/length-limit.js";
import { confirmButton, onceButton, pause } from "../../ui/presses.js";
import { nameOf } from "./times.js";

/** @import { Times } from "./times.js" */

/** @param {Times} times */
export function sessionPicker(times) {
  const select = h("select");
  select.addEventListener("change", () => times.pick(select.value));
  let drawn = "";
  return {
    element: h("label", { class: "field" }, t("sessions.label"), select),
    draw() {
      const options = times.sessions.map((session) => [session.id, nameOf(session)]);
      if (JSON.stringify(options) !== drawn) {
        drawn = JSON.stringify(options);
        select.replaceChildren(
          ...options.map(([value, name]) => h("option", { value, translate: "no" }, name)),
        );
      }
      select.value = times.sessionId;
    },
  };
}

/** @param {Times} times */
export function sessionTools(times) {
  const field = limitLength(h("input", { autocomplete: "off", dir: "auto" }), MAX_NAME_LENGTH);
  const problem = h("p", { class: "problem", role: "alert" });
  const form = h(
    "form",
    { class: "session-name", hidden: "" },
    h("label", { class: "field" }, t("sessions.name"), field),
    h("button", { class: "button primary" }, t("common.save")),
    button(t("common.cancel"), close, "quiet"),
    problem,
  );
  const create = button(t("sessions.new"), () => ask(false), "quiet");
  const buttons = h(
    "div",
    { class: "practice-links" },
    create,
    button(t("sessions.rename"), () => ask(true), "quiet"),
    confirmButton(t("sessions.delete"), t("common.sure"), () => times.deleteSession()),
  );
  let isRenaming = false;

  /** @param {boolean} renames */
  function ask(renames) {
    isRenaming = renames;
    field.value = renames ? nameOf(times.session) : "";
    field.setCustomValidity("");
    [buttons.hidden, form.hidden] = [true, false];
    setText(problem, "");
    field.select();
    field.focus();
  }

  function close() {
    if (form.hidden) return;
    [buttons.hidden, form.hidden] = [false, true];
    create.focus();
  }

  // Escape closes only this form, and not the dialog around it.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    close();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = sessionName(field.value);
    const others = times.sessions.filter((session) => !isRenaming || session !== times.session);
    if (!name) return setText(problem, t("sessions.noName"));
    if (others.some((session) => nameOf(session) === name)) {
      return setText(problem, t("sessions.nameTaken"));
    }
    if (isRenaming) times.rename(name);
    else times.create(name);
    close();
  });
  return { element: h("div", {}, buttons, form), close };
}

/**
 * Says what was deleted last, and offers it back.
 * @param {Times} times
 */
export function undoBar(times) {
  const text = h("p", { role: "status" });
  const undo = onceButton(t("common.undo"), () => times.undo(), "quiet");
  const element = h("div", { class: "undo-bar", hidden: "" }, text, undo);
  return {
    element,
    draw() {
      const deletion = times.deletions.at(-1);
      // It may come up under a finger.
      if (deletion && element.hidden) pause(undo);
      element.hidden = !deletion;
      setText(text, deletion?.text ?? "");
    },
  };
}
