/** Solves going out to a file, and coming in from one. */
import { suitsCsTimer, toCsTimer } from "../../formats/cstimer.js";
import { FileError } from "../../formats/csv.js";
import { DateOrderError } from "../../formats/dates.js";
import { MAX_FILE_MB, readHistoryFile } from "../../formats/history-file.js";
import { toCsv } from "../../formats/own-csv.js";
import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { download } from "../../lib/download.js";
import { button, h, setText } from "../../ui/dom.js";
import { onceButton } from "../../ui/presses.js";
import { sentences } from "../../ui/sentences.js";
import { nameOf } from "./times.js";
import { planName } from "./wording.js";

/** @import { DateOrder } from "../../formats/dates.js" */
/** @import { Plan } from "../../practice/plan.js" */

/**
 * @param {File} file
 * @returns {Promise<string>} From UTF-8, or from UTF-16 with a byte-order mark.
 * @throws {FileError}
 */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE_MB * 1e6)
      throw new FileError(t("import.tooLarge", { max: MAX_FILE_MB }));
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(new FileError(t("import.unreadable")));
    reader.readAsText(file);
  });
}

/**
 * @param {import("./times.js").Times} times
 * @param {{ shownPlan: () => Plan, onImport: (plan: Plan) => void }} history
 * @param {AbortSignal} signal
 */
export function fileTools(times, { shownPlan, onImport }, signal) {
  const input = h("input", { type: "file", hidden: "" });
  const message = h("p", { role: "status" });
  const choices = h("div", { class: "actions" });
  const csv = onceButton(t("history.export"), exportCsv, "quiet");
  const csTimer = onceButton(t("history.exportCsTimer"), exportCsTimer, "quiet");
  const pick = button(t("import.button"), () => input.click(), "quiet");
  const buttons = h("div", { class: "practice-links" }, pick, csv, csTimer);
  let imports = Promise.resolve();
  let importing = 0;

  /**
   * @param {string} text
   * @param {"hint" | "problem"} [look]
   */
  function say(text, look = "hint") {
    message.className = look;
    setText(message, text);
    if (choices.contains(document.activeElement)) pick.focus();
    choices.replaceChildren();
  }

  async function exportCsv() {
    const { sessionId, session } = times;
    const text = toCsv(await times.wholes([sessionId]), session?.name ?? "");
    download(`tilerace-${fileName(nameOf(session))}.csv`, new Blob([text], { type: "text/csv" }));
  }

  async function exportCsTimer() {
    const [plan, name] = [shownPlan(), nameOf(times.session)];
    const wholes = await times.wholes([times.sessionId, plan.size, plan.mode, plan.shuffle]);
    const text = toCsTimer(wholes, plan, `${name} ${planName(plan)}`);
    download(`tilerace-${fileName(name)}-cstimer.txt`, new Blob([text], { type: "text/plain" }));
    say(t("history.csTimerHow"));
  }

  /**
   * One at a time, so that a file which is picked twice is found to be there already.
   * @param {File} file
   * @param {DateOrder} [order]
   */
  function importFile(file, order) {
    importing += 1;
    imports = imports
      .then(() => read(file, order))
      .catch((error) => explain(error, file))
      .finally(() => {
        importing -= 1;
      });
  }

  /**
   * @param {File} file
   * @param {DateOrder} [order]
   */
  async function read(file, order) {
    say(t("import.working"));
    const history = readHistoryFile(await textOf(file), order);
    if (!history) throw new FileError(t("import.unknown"));
    const { found, otherPuzzles } = history;
    const added = await times.import(found);
    const news = [
      t("import.added", { count: added.length }),
      found.length > added.length ? t("import.known", { count: found.length - added.length }) : "",
      otherPuzzles ? t("import.skipped", { count: otherPuzzles }) : "",
    ];
    say(sentences(...news));
    const last = added.at(-1);
    if (last) onImport(last.solve);
  }

  /**
   * @param {unknown} error
   * @param {File} file
   */
  function explain(error, file) {
    if (!(error instanceof FileError)) reportError(error);
    say(error instanceof FileError ? error.message : t("import.unreadable"), "problem");
    if (!(error instanceof DateOrderError)) return;
    choices.append(
      button(t("import.dayFirst"), () => importFile(file, "day")),
      button(t("import.monthFirst"), () => importFile(file, "month")),
    );
  }

  input.addEventListener("change", () => {
    if (input.files?.length) importFile(input.files[0]);
    input.value = "";
  });
  busyWhile(() => importing > 0, signal);

  return {
    element: h("div", { class: "history-files" }, buttons, input, message, choices),
    importFile,
    reset: () => importing || say(""),
    /** @param {boolean} hasCounted Whether the plan on show has a solve that counts. */
    draw(hasCounted) {
      csv.hidden = !times.session?.plans.length;
      csTimer.hidden = !hasCounted || !suitsCsTimer(shownPlan());
    },
  };
}

/** @param {string} name */
function fileName(name) {
  return name.replace(/[^\p{L}\p{N}]+/gu, "-");
}
