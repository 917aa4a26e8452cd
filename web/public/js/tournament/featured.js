import { isUnderWay } from "../race/room-state.js";

/** How long a race's end stays on show before the next room takes its place. */
const RESULT_MS = 2500;
const LOOK_EVERY_MS = 500;

/**
 * Has a session watch one room after another. It never cuts away from a race that is under way,
 * unless `isChosen` says that the viewer has asked for the room.
 * @param {import("../session/presence.js").Presence} presence
 * @param {() => { room: string | null, isChosen?: boolean }} wanted
 * @param {AbortSignal} signal
 */
export function watchInTurn(presence, wanted, signal) {
  let racedAt = -Infinity;
  function look() {
    const [{ room, isChosen }, now] = [wanted(), performance.now()];
    if (presence.room && isUnderWay(presence.room.phase(now))) racedAt = now;
    if (room && (isChosen || now > racedAt + RESULT_MS)) presence.go({ type: "watch", room });
  }
  const timer = setInterval(look, LOOK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  look();
  return look;
}

/**
 * Whether a racer has gone on from a finished race, which takes their board out of its room.
 * @param {import("../race/room-state.js").RoomState} room
 */
export function isDeserted({ result, seats }) {
  return !!result && seats.length < result.standings.length;
}

/**
 * Gives a function that says whether the last room on show closed before its race had a result,
 * as a ruling makes it do. Its last picture is then no longer true.
 * @param {import("../session/presence.js").Presence} presence
 * @param {AbortSignal} signal
 */
export function watchForCallOff(presence, signal) {
  let [isUnfinished, isCalledOff] = [false, false];
  function note() {
    const { room, refusal } = presence;
    if (room) [isUnfinished, isCalledOff] = [!room.result, false];
    else if (refusal) isCalledOff = isUnfinished;
  }
  presence.on("change", note, signal);
  return () => isCalledOff;
}
