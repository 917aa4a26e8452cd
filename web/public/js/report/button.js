import { t } from "../i18n/index.js";
import { isPhoto } from "../pictures/catalogue.js";
import { button } from "../ui/dom.js";
import { isolatedName } from "../ui/player-name.js";
import { openReport } from "./dialog.js";

/**
 * @typedef {object} Subject Something that can be reported.
 * @property {"name" | "photo" | "race" | "tournament"} kind
 * @property {string} subject Its id or code.
 * @property {string} label
 */

/** @param {() => Subject[]} subjects What there is to report at the time of the press. */
export function reportButton(subjects) {
  const element = button(t("report.button"), () => openReport(subjects()), "quiet");
  element.setAttribute("aria-haspopup", "dialog");
  return element;
}

/**
 * @param {import("../net/protocol.js").Player} player
 * @returns {Subject}
 */
export function nameSubject(player) {
  const label = t("report.name", { name: isolatedName(player) });
  return { kind: "name", subject: player.id, label };
}

/**
 * @param {string} picture
 * @returns {Subject[]} Empty for a picture that nobody uploaded.
 */
export function photoSubjects(picture) {
  const subject = picture.replace("photo:", "");
  return isPhoto(picture) ? [{ kind: "photo", subject, label: t("report.photo") }] : [];
}
