/** The audit log's entries in words. */
import { rich, t } from "../i18n/index.js";
import { groupCode } from "../net/room-code.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/records.js";

/** @import { Entry } from "./types.js" */

/** The actions that have a sentence, each with the kind of its subject. */
const SUBJECTS = /** @type {const} */ ({
  rename: "name",
  release: "name",
  lock: "name",
  ban: "name",
  unban: "name",
  clear_player: "name",
  promote: "name",
  demote: "name",
  reset_password: "name",
  void: "race",
  restore: "race",
  clear_race: "race",
  close_room: "room",
  close_tournament: "tournament",
  remove_photo: "photo",
  // The entry's detail is the kind.
  dismiss: null,
  reopen: null,
  announce: null,
  withdraw: null,
  pause: null,
  resume: null,
  prune: null,
});

/**
 * Something that a player wrote. It is never translated, and has its own direction.
 * @param {string} text
 */
export const verbatim = (text) => h("bdi", { translate: "no" }, text);

/**
 * A room's or a tournament's code, in the groups in which it is read.
 * @param {string} code
 */
export const codeElement = (code) => h("span", { translate: "no" }, groupCode(code));

/**
 * What was done, as a sentence with a link to its subject.
 * @param {Entry} entry
 */
export function entryText(entry) {
  // A later server may log what this page has no words for.
  if (!(entry.action in SUBJECTS)) return [verbatim(`${entry.action} ${entry.subject}`)];
  const action = /** @type {keyof typeof SUBJECTS} */ (entry.action);
  const subject = subjectLink(SUBJECTS[action] ?? entry.detail, entry);
  // A deleted player's old name goes with them.
  const isNameless = action === "rename" && !entry.detail;
  const values = { subject, detail: verbatim(entry.detail ?? entry.label ?? entry.subject) };
  return rich(isNameless ? "admin.renamed" : `admin.did.${action}`, values);
}

/**
 * @param {string | null} kind
 * @param {{ subject: string, label: string | null }} about
 */
export function subjectLink(kind, { subject, label }) {
  switch (kind) {
    case "name":
      return label ? link(`players/${subject}`, verbatim(label)) : t("name.deleted");
    case "race":
      return link(`races/${subject}`, t("admin.aRace"));
    case "tournament":
      return link(`t/${subject}`, label ? verbatim(label) : codeElement(subject));
    case "photo":
      return t("admin.aPhoto");
    default:
      return codeElement(subject);
  }
}
