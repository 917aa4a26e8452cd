import { t } from "../i18n/index.js";
import { FULL_PROGRESS } from "../rules/progress.js";

/** @import { Presence } from "../session/presence.js" */

/**
 * What being offline means to the player just now; "" while the socket is well.
 * A solve counts from when it arrives, unless the server restarts, and then by its racer's own
 * clock. A crash looks like any lost socket, hence "may". Each must fit the header of a narrow phone.
 * @param {import("../session/connection.js").Connection} connection
 * @param {Presence} presence
 */
export function offlineWords({ status, isSilent }, presence) {
  if (status === "restarting") return t(`connection.restarting.${situationOf(presence)}`);
  return status === "reconnecting" || isSilent ? t(`connection.lost.${situationOf(presence)}`) : "";
}

/** @param {Presence} presence */
function situationOf({ state, seat, room }) {
  if (state.order) return state.order.type;
  if (seat?.stage === "racing") return room?.mine?.progress === FULL_PROGRESS ? "solved" : "racing";
  return seat?.stage === "countdown" ? "countdown" : "idle";
}
