import { FileError } from "../../formats/csv.js";
import { readHistoryFile } from "../../formats/history-file.js";
import { t } from "../../i18n/index.js";
import { BoardError } from "../../rules/board-text.js";
import { compactMoves } from "../../rules/move-text.js";
import { copyButton } from "../../ui/copy-button.js";
import { button, h, setText } from "../../ui/dom.js";
import { textOf } from "./files.js";
import { sheet } from "./parts.js";
import { onDeliberatePaste } from "./paste.js";
import { readPasted } from "./pasted.js";

/** More would only make the dialog slow, and a history's header comes well before this. */
const SHOWN_LENGTH = 100_000;

/**
 * Boards and solutions as text, going out and coming in.
 * @param {import("./table.js").Table} table
 * @param {{ router: import("../../router.js").Router, importFile: (file: File) => void }} page
 * @param {AbortSignal} signal
 */
export function exchangeDialog(table, { router, importFile }, signal) {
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
    h("p", { class: "hint" }, t("practice.pasteForms")),
    button(t("paste.play"), () => tryText(field.value), "primary"),
  );

  function show(text = "", reason = "") {
    const boards = table.run?.boards ?? [];
    board.set(boards.map((played) => played.board));
    solution.set(boards.map((played) => compactMoves(played.solution)).filter(Boolean));
    field.value = text.slice(0, SHOWN_LENGTH);
    field.setAttribute("aria-invalid", `${reason !== ""}`);
    if (!dialog.open) dialog.showModal();
    setText(problem, reason);
  }

  /** @param {string} text */
  async function tryText(text) {
    try {
      const found = readPasted(text, table.run);
      if (Array.isArray(found)) table.open(found);
      else await goTo(await found);
      dialog.close();
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      if (!signal.aborted) show(text, error.message);
    }
  }

  /** @param {string} path */
  async function goTo(path) {
    if (!signal.aborted) await router.go(path);
  }

  /** @param {File} file One that was dropped on the page: solves to import, or else boards. */
  async function openFile(file) {
    try {
      const text = await textOf(file);
      if (signal.aborted) return;
      if (readHistoryFile(text.slice(0, SHOWN_LENGTH))) importFile(file);
      else tryText(text);
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      // The import reads all of it, and says what is wrong if anything is.
      if (!signal.aborted) importFile(file);
    }
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const text = event.clipboardData?.getData("text/plain");
    const claimed = event.target instanceof Element && event.target.closest("input, dialog");
    if (text && !claimed && !event.defaultPrevented) tryText(text);
  }
  onDeliberatePaste(onPaste, signal);

  return { element: dialog, show, tryText, openFile };
}

/**
 * @param {string} label
 * @param {string} emptyText
 */
function copyRow(label, emptyText) {
  let text = "";
  const preview = h("p");
  const copy = copyButton(label, () => text, "plain");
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
