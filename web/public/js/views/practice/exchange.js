import { t } from "../../i18n/index.js";
import { formatBoard } from "../../rules/board.js";
import { compactMoves } from "../../rules/move-text.js";
import { copyButton } from "../../ui/copy-button.js";
import { button, h, setText } from "../../ui/dom.js";
import { sheet } from "./parts.js";
import { onDeliberatePaste } from "./paste.js";

/** @import { Session } from "./session.js" */

/**
 * Boards and solutions as text, going out and coming in.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function exchangeDialog(session, signal) {
  const board = copyRow(t("paste.copyBoard"), t("paste.noDealYet"));
  const solution = copyRow(t("paste.copySolution"), t("paste.noSolutionYet"));
  const field = h("textarea", {
    rows: "4",
    placeholder: "1 2 3/4 _ 6/7 5 8",
    spellcheck: "false",
    autocapitalize: "off",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const dialog = sheet(
    t("paste.title"),
    board.element,
    solution.element,
    h("div", {}, h("label", { class: "field stacked" }, t("paste.field"), field), problem),
    button(t("paste.play"), () => tryBoard(field.value), "primary"),
  );

  function show(text = "", reason = "") {
    const { run } = session;
    board.set(run?.deals.map(formatBoard) ?? []);
    solution.set(run?.solutions.filter(Boolean).map(compactMoves) ?? []);
    field.value = text;
    field.setAttribute("aria-invalid", `${reason !== ""}`);
    if (!dialog.open) dialog.showModal();
    setText(problem, reason);
  }

  /** @param {string} text */
  function tryBoard(text) {
    const reason = session.open(text);
    if (reason) show(text, reason);
    else dialog.close();
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const text = event.clipboardData?.getData("text/plain");
    const claimed = event.target instanceof Element && event.target.closest("input, dialog");
    if (text && !claimed && !event.defaultPrevented) tryBoard(text);
  }
  onDeliberatePaste(onPaste, signal);

  return { element: dialog, show, tryBoard };
}

/**
 * @param {string} label
 * @param {string} emptyText
 */
function copyRow(label, emptyText) {
  let text = "";
  const preview = h("p");
  const copy = copyButton(label, () => text);
  copy.classList.remove("primary");
  return {
    element: h("div", { class: "copy-row" }, preview, copy),
    /** @param {string[]} lines One for each board. */
    set(lines) {
      text = lines.join("\n");
      copy.disabled = !text;
      preview.translate = !text;
      setText(preview, text || emptyText);
    },
  };
}
