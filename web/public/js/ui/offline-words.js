import { FULL_PROGRESS } from "../rules/progress.js";

/** @import { Presence } from "../session/presence.js" */

/**
 * A solve counts from when it arrives, unless the server restarts, and then by its racer's own
 * clock. A crash looks like any lost socket, hence "may". Each fits the header of a narrow phone.
 */
const WORDS = {
  lost: {
    idle: "Reconnecting…",
    countdown: "Reconnecting… You race only if you are back before the start.",
    racing: "Reconnecting… The clock runs on. A solve may count from when it arrives.",
    solved: "Reconnecting… Your solve is kept, but may count from when it arrives.",
    resign: "Reconnecting… Your resignation will be sent when you are back online.",
    leave: "Reconnecting… You will leave the room when you are back online.",
  },
  restarting: {
    idle: "The server is restarting. Reconnecting…",
    countdown: "The server is restarting, which calls this race off. Reconnecting…",
    racing: "The server is restarting. Keep solving: your own clock will count.",
    solved: "The server is restarting. Your solve and its time are kept.",
    resign: "The server is restarting. Your resignation will be sent after it.",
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
