import { nameText } from "../../../ui/player-name.js";

/** @import { RoomState } from "../../../race/room-state.js" */

/**
 * The score in a line, or nothing outside a series. Each seat also shows its own wins.
 * @param {RoomState} room
 */
export function seriesScore({ settings, seats, mine, seriesWinner }) {
  if (settings.first_to < 2) return "";
  const goal = `First to ${settings.first_to}`;
  const [best, next] = [...seats].sort((a, b) => b.wins - a.wins);
  if (!next) return goal;
  if (seats.length === 2) {
    const rival = seats.find((seat) => seat !== (mine ?? seats[0]));
    return `${goal} · ${(mine ?? seats[0]).wins}–${rival?.wins}`;
  }
  if (best.wins === next.wins) return best.wins ? `${goal} · level on ${best.wins}` : goal;
  const who = best === mine ? "you" : `\u2068${nameText(best.player)}\u2069`;
  const won = best.seat === seriesWinner ? "won by " : "";
  return `${goal} · ${best.wins}–${next.wins}, ${won}${who}${won ? "" : " ahead"}`;
}
