import { api } from "../net/api.js";

/** @import { WireRoom } from "../net/protocol.js" */
/** @typedef {"elsewhere" | "missed" | null} Absence Why an entrant's race is not on this page. */

const ASK_EVERY_MS = 3000;

/**
 * Null for one who has finished, or whom the tournament is still calling.
 * @param {Pick<WireRoom, "phase" | "seats">} room
 * @param {string} playerId
 * @returns {Absence}
 */
export function absenceFrom({ phase, seats }, playerId) {
  const seat = seats.find(({ player }) => player.id === playerId);
  if ((phase === "inspection" || phase === "racing") && !seat?.board) return "missed";
  return seat?.connected && !seat.outcome ? "elsewhere" : null;
}

/**
 * A tournament's news does not say who is in a seat, so this asks the room. The function that it
 * gives answers with what is known so far.
 * @param {AbortSignal} signal
 */
export function absenceFinder(signal) {
  let known = { code: "", askedAt: -Infinity, absence: /** @type {Absence} */ (null) };
  /**
   * @param {string | null} code The room of a race that has started, unless this tab is in it.
   * @param {string} playerId
   */
  return (code, playerId) => {
    if (known.code !== (code ?? ""))
      known = { code: code ?? "", askedAt: -Infinity, absence: null };
    const [own, now] = [known, performance.now()];
    if (code && own.absence !== "missed" && now > own.askedAt + ASK_EVERY_MS) {
      own.askedAt = now;
      api(`api/rooms/${code}`, { signal }).then(
        (room) => {
          own.absence = absenceFrom(room, playerId);
        },
        // It is asked again, if the room still matters by then.
        () => {},
      );
    }
    return own.absence;
  };
}
