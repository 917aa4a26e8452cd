import { t } from "../i18n/index.js";
import { FULL_PROGRESS } from "../rules/progress.js";

/** @import { RoomState } from "./room-state.js" */

/**
 * What leaving the room would mean for its player just now, in whole sentences.
 * @param {RoomState} room
 * @param {number} now
 */
export function leavingCost(room, now) {
  const { mine } = room;
  if (mine?.board && !mine.outcome) {
    if (mine.progress === FULL_PROGRESS) {
      return t("leaving.resultPending");
    }
    if (room.isLastIn) {
      return t("leaving.walkover");
    }
    return t("leaving.resigns");
  }
  if (mine && room.phase(now) === "countdown") return t("leaving.countdown");
  if (room.kind === "quick") return t("leaving.noRematch");
  if (room.isHost && room.locked) {
    return t("leaving.lockedOut");
  }
  if (room.isHost) {
    return mine?.wins ? t("leaving.winsAndHost") : t("leaving.host");
  }
  return mine?.wins ? t("leaving.wins") : t("leaving.seatTaken");
}
