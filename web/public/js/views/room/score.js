/** The score between the racers, in a line. */
import { nameOf } from "./wording.js";

/** @import { RoomState } from "../../race/room-state.js" */
/** @import { Scene } from "./screen.js" */

/**
 * Whether a series has begun and has no winner yet, which holds the settings still.
 * @param {RoomState} room
 */
export function isMidSeries({ settings, podium, seats }) {
  return settings.first_to > 1 && !podium && seats.some(({ wins }) => wins > 0);
}

/**
 * "First to 3 · 2–1", or "" outside a series.
 * @param {RoomState} room
 */
export function seriesScore({ settings, seats, mine, podium }) {
  if (settings.first_to < 2) return "";
  const goal = `First to ${settings.first_to}`;
  if (podium) return `${goal} · final score ${podium[0].wins}–${podium[1]?.wins ?? 0}`;
  const [best, next] = [...seats].sort((a, b) => b.wins - a.wins);
  if (!next) return goal;
  if (seats.length === 2) {
    const rival = seats.find((seat) => seat !== (mine ?? seats[0]));
    return `${goal} · ${(mine ?? seats[0]).wins}–${rival?.wins}`;
  }
  if (best.wins === next.wins) return best.wins ? `${goal} · level on ${best.wins}` : goal;
  const score = `${goal} · ${best.wins}–${next.wins}`;
  return best === mine ? `${score}, you ahead` : `${score}, ${nameOf(best)} ahead`;
}

/**
 * Who has won more of a pair's duels, or "" if they have not met before.
 * @param {Scene} scene
 */
export function headToHead({ room, duel }) {
  const [ahead, behind] = [...(duel?.wins ?? [])].sort((a, b) => b[1] - a[1]);
  if (!behind) return "";
  const [[id, wins], [, losses]] = [ahead, behind];
  if (wins === losses) return `Head to head: level at ${wins}–${losses}`;
  if (id === room.mine?.player.id) return `Head to head: you lead ${wins}–${losses}`;
  if (duel?.wins.has(room.mine?.player.id ?? ""))
    return `Head to head: you trail ${losses}–${wins}`;
  const racers = [...room.seats, ...(room.result?.standings ?? [])];
  const leader = racers.find(({ player }) => player.id === id);
  return leader ? `Head to head: ${nameOf(leader)} leads ${wins}–${losses}` : "";
}
