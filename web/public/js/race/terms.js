/** A race's settings, in words. */
import { t } from "../i18n/index.js";
import { isPhoto, PICTURES } from "../pictures/catalogue.js";
import { formatSize } from "../ui/format.js";
import { sentences } from "../ui/sentences.js";
import { shuffleName } from "../ui/shuffle-picker.js";

/** @import { RoomState } from "./room-state.js" */

/**
 * "30 s" or "2 min"
 * @param {number} ms
 */
export function spanText(ms) {
  return ms % 60_000 === 0
    ? t("room.minutes", { count: ms / 60_000 })
    : t("room.seconds", { count: ms / 1000 });
}

/**
 * "3×3 · Fox · Gentle shuffle · First to 3"
 * @param {{ sizeName: string, settings: Pick<RoomState["settings"], "picture" | "shuffle" | "first_to" | "inspection_ms" | "off_record"> }} room
 */
export function describeSettings({ sizeName, settings }) {
  const { picture, shuffle, first_to, inspection_ms, off_record } = settings;
  const builtIn = PICTURES.find(({ id }) => id === picture)?.title ?? t("picture.numbers");
  const terms = [formatSize(sizeName), isPhoto(picture) ? t("room.photo") : builtIn];
  terms.push(t("room.shuffle", { kind: shuffleName(shuffle) }));
  if (inspection_ms > 0) terms.push(t("room.inspection", { time: spanText(inspection_ms) }));
  if (first_to > 1) terms.push(t("room.firstTo", { count: first_to }));
  if (off_record) terms.push(t("room.offRecord"));
  return terms.join(" · ");
}

/**
 * The settings that `describeSettings` has no space for.
 * @param {RoomState} room
 */
export function describeRules({ settings: { finish_window_ms, listed } }) {
  const reach = listed ? t("room.listed") : t("room.unlisted");
  return sentences(t("room.finishWindow", { time: spanText(finish_window_ms) }), reach);
}
