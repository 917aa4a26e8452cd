/** The score between the racers, in a line. */
import { t } from "../../i18n/index.js";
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
  const goal = t("room.firstTo", { count: settings.first_to });
  if (podium) {
    const score = `${podium[0].wins}–${podium[1]?.wins ?? 0}`;
    return t("result.seriesFinal", { goal, score });
  }
  const [best, next] = [...seats].sort((a, b) => b.wins - a.wins);
  if (!next) return goal;
  if (seats.length === 2) {
    const rival = seats.find((seat) => seat !== (mine ?? seats[0]));
    return `${goal} · ${(mine ?? seats[0]).wins}–${rival?.wins}`;
  }
  if (best.wins === next.wins)
    return best.wins ? t("result.seriesLevel", { goal, count: best.wins }) : goal;
  const score = `${best.wins}–${next.wins}`;
  return best === mine
    ? t("result.seriesYouAhead", { goal, score })
    : t("result.seriesAhead", { goal, score, name: nameOf(best) });
}

/**
 * Who has won more of a pair's duels, or "" if they have not met before.
 * @param {Scene} scene
 */
export function headToHead({ room, duel }) {
  const [ahead, behind] = [...(duel?.wins ?? [])].sort((a, b) => b[1] - a[1]);
  if (!behind) return "";
  const [[id, wins], [, losses]] = [ahead, behind];
  const score = `${wins}–${losses}`;
  if (wins === losses) return t("result.duelLevel", { score });
  if (id === room.mine?.player.id) return t("result.duelYouLead", { score });
  if (duel?.wins.has(room.mine?.player.id ?? "")) {
    return t("result.duelYouTrail", { score: `${losses}–${wins}` });
  }
  const racers = [...room.seats, ...(room.result?.standings ?? [])];
  const leader = racers.find(({ player }) => player.id === id);
  return leader ? t("result.duelLeads", { name: nameOf(leader), score }) : "";
}
