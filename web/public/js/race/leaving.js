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
      return "The result is not in yet. Your solve counts only if it has reached the server.";
    }
    if (room.isLastIn) {
      return "Nobody else is left in the race. If you leave now, you win by walkover, with no time.";
    }
    return "Leaving counts as resigning. The clock is still running.";
  }
  if (mine && room.phase(now) === "countdown") return "Your race is about to start without you.";
  if (room.kind === "quick") return "Your rival is still there, and there will be no rematch.";
  if (room.isHost && room.locked) {
    return "You will no longer be the host, and the room is locked, so you cannot come back.";
  }
  if (room.isHost) {
    return mine?.wins
      ? "You will lose your wins there, and no longer be the host."
      : "You will no longer be the host of your room.";
  }
  return mine?.wins ? "You will lose your wins there." : "Someone else may take your seat.";
}
