import { buttonRow, keepReading, lastingList } from "../../admin/parts.js";
import { entryText } from "../../admin/wording.js";
import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { ownToken } from "../../session/identity.js";
import { h, setText } from "../../ui/dom.js";
import { formatDateTime } from "../../ui/format.js";
import { onceButton } from "../../ui/presses.js";
import { note, playerLink } from "../../ui/records.js";

/** @import { Entry } from "../../admin/types.js" */
/** @typedef {{ entries: Entry[], cursor: number | null }} Page */

/**
 * The audit log, newest first. Its first page is kept up to date, and earlier ones come on request.
 * @type {import("./index.js").Section}
 */
export function log(context, actor) {
  /** @type {Map<number, Entry>} */
  const entries = new Map();
  /** @type {number | null} */
  let cursor = null;
  const earlier = onceButton(t("tournaments.earlier"), readEarlier);
  const problem = h("p", { class: "note", role: "alert" });
  earlier.hidden = true;

  const list = lastingList((/** @type {Entry & { isUndone: boolean }} */ entry) => {
    const marks = [entry.undoes ? t("admin.anUndo") : "", entry.isUndone ? t("admin.undone") : ""];
    const by = entry.by ? playerLink(entry.by) : t("admin.commandLine");
    const facts = ["", formatDateTime(entry.at), ...marks.filter(Boolean)].join(" · ");
    return [
      h("div", {}, h("p", {}, ...entryText(entry)), note(by, facts)),
      entry.can_undo && !entry.isUndone ? buttonRow(actor.undoButton(entry)) : "",
    ];
  });
  list.element.classList.add("admin-log");

  /** @param {Page} page */
  function add(page) {
    const oldest = page.entries.at(-1)?.id ?? Infinity;
    if (oldest <= Math.min(...entries.keys())) cursor = page.cursor;
    for (const entry of page.entries) entries.set(entry.id, entry);
    const all = [...entries.values()].sort((a, b) => b.id - a.id);
    const undone = new Set(all.map(({ undoes }) => undoes));
    list.show(all.map((entry) => ({ ...entry, isUndone: undone.has(entry.id) })));
    earlier.hidden = cursor === null;
    return all.length ? "" : t("admin.logEmpty");
  }

  function readEarlier() {
    const request = { token: ownToken(), signal: context.signal };
    setText(problem, "");
    api(`api/admin/log?after=${cursor}`, request).then(add, ({ message }) => {
      setText(problem, message);
    });
  }

  context.connection.on("online", () => setText(problem, ""), context.signal);
  const { status, refresh } = keepReading(context, () => "api/admin/log", add);
  return { parts: [status, list.element, earlier, problem], refresh };
}
