import { FULL_PROGRESS } from "../rules/progress.js";

/** @import { Presence } from "../session/presence.js" */

/**
 * A restart times each solve by its racer's own clock. A lost socket looks the same as a crash, in
 * which that holds too, so only an announced restart promises it.
 */
const WORDS = {
  lost: {
    idle: "Reconnecting…",
    countdown: "Reconnecting… You race only if the connection is back before the start.",
    racing:
      "Reconnecting… Keep solving. Unless the server itself is down, your time runs until the solve reaches it.",
    solved:
      "Reconnecting… Your solve is kept. Unless the server itself is down, it counts from when it arrives.",
    resign: "Reconnecting… Your resignation will be sent when the connection is back.",
    leave: "Reconnecting… You will leave the room when the connection is back.",
  },
  restarting: {
    idle: "The server is restarting. Reconnecting…",
    countdown: "The server is restarting, which calls this race off. Reconnecting…",
    racing: "The server is restarting. Keep solving: your own clock will count.",
    solved: "The server is restarting. Your solve is kept, and your own clock will count.",
    resign: "The server is restarting. Your resignation will be sent when it is back.",
    leave: "The server is restarting. You will leave the room when it is back.",
  },
};

/**
 * What being offline means to the player just now; "" while the socket is well.
 * @param {import("../session/connection.js").Connection} connection
 * @param {Presence} presence
 */
export function offlineWords({ status, isSilent }, presence) {
  if (status === "restarting") return WORDS.restarting[situationOf(presence)];
  return status === "reconnecting" || isSilent ? WORDS.lost[situationOf(presence)] : "";
}

/** @param {Presence} presence */
function situationOf({ state, seat, room }) {
  if (state.order) return state.order.type;
  if (seat?.stage === "racing") return room?.mine?.progress === FULL_PROGRESS ? "solved" : "racing";
  return seat?.stage === "countdown" ? "countdown" : "idle";
}
