/** What the result says, as pure functions of the room's state. */
import { t } from "../../../i18n/index.js";
import { isUnderWay } from "../../../race/room-state.js";
import { formatPlace, formatSize, formatTime } from "../../../ui/format.js";
import { nameOf, outcomeText, progressText } from "../wording.js";

/** @import { Result, Standing } from "../../../net/protocol.js" */
/** @import { RoomState, Seat } from "../../../race/room-state.js" */
/** @import { Scene } from "../screen.js" */
/** @typedef {Seat | Standing} Racer A seat, until the race has its result. */

/** More than a round trip adds to a time. */
const NOTICEABLY_LATE_MS = 500;

/**
 * The result of the room's latest race. A restart or a new size clears the boards, and leaves it.
 * @param {Pick<Scene, "room" | "phase">} scene
 * @returns {Result | null}
 */
export function latestResult({ room, phase }) {
  return !isUnderWay(phase) && room.result?.round === room.round ? room.result : null;
}

/**
 * The racers who have an outcome, best first: the result, or as much of it as is known.
 * @param {Scene} scene
 * @returns {Racer[]}
 */
export function standings(scene) {
  const { seats, capacity } = scene.room;
  const rank = (/** @type {Seat} */ seat) => seat.place ?? capacity + 1;
  const ended = () => seats.filter((seat) => seat.outcome).sort((a, b) => rank(a) - rank(b));
  return latestResult(scene)?.standings ?? ended();
}

/**
 * Found by player, since a newcomer may have been given the seat of someone in the last result.
 * @param {Scene} scene
 */
export function ownStanding(scene) {
  return standings(scene).find(({ player }) => player.id === scene.room.mine?.player.id);
}

/** @param {Scene} scene */
export function headline(scene) {
  const champion = latestResult(scene) && scene.room.podium?.[0];
  if (champion) {
    const isMatch = !!scene.room.tournament;
    return champion.player.id === scene.room.mine?.player.id
      ? t(isMatch ? "result.youWinMatch" : "result.youWinSeries")
      : t(isMatch ? "result.winsMatch" : "result.winsSeries", { name: nameOf(champion) });
  }
  const own = ownStanding(scene);
  const winners = standings(scene).filter(isWinner);
  if (own?.outcome === "resigned") return t("result.youResigned");
  if (own?.outcome === "abandoned") return t("result.awayTooLong");
  const isCutShort = own ? own.outcome === "timeout" : !winners.length;
  if (isCutShort && latestResult(scene)?.stopped) return t("result.hostEnded");
  if (own?.outcome === "walkover") return t("result.walkover");
  if (winners.length && scene.room.kind === "solo") return t("solo.solved");
  // Places in a heat are not those of the round, which come once every heat has ended.
  if (own && scene.room.tournament?.heat) {
    return t("tournament.placeInHeat", { rank: formatPlace(own.place ?? 1) });
  }
  if (own?.outcome === "timeout") return t("result.outOfTime");
  if (own && own.place !== 1) return t("result.youCame", { place: own.place ?? 2 });
  if (winners.length > 1) return t("result.deadHeat");
  if (own) return t("result.youWin");
  return winners.length
    ? t("result.winner", { name: nameOf(winners[0]) })
    : t("result.nobodyFinished");
}

/**
 * "2nd", or "" for someone who has no place yet, and for all in a race that nobody won.
 * @param {Racer} racer
 * @param {Racer[]} all
 */
export function placeText({ place }, all) {
  return place && all.some((one) => one.place === 1) ? formatPlace(place) : "";
}

/** @param {Racer} racer */
export function isWinner({ place, outcome }) {
  return place === 1 && (outcome === "solved" || outcome === "walkover");
}

/**
 * A solver's gap to the best other solver: minus when ahead.
 * @param {Racer} racer
 * @param {Racer[]} all Best first.
 */
export function margin(racer, all) {
  const other = all.find((other) => other !== racer && other.time_ms !== null)?.time_ms ?? null;
  if (racer.time_ms === null || other === null) return null;
  const gap = racer.time_ms - other;
  return `${gap < 0 ? "−" : "+"}${formatTime(Math.abs(gap), 3)}`;
}

/**
 * A racer's time, or else why there is none. Those who ran out of time are placed by progress.
 * @param {Racer} racer
 */
export function finishText(racer) {
  if (racer.outcome !== "timeout") return outcomeText(racer);
  return t("result.gotTo", { progress: progressText(racer) });
}

/**
 * "Personal best, by 1.204", or "".
 * @param {Racer} racer
 * @param {RoomState} room
 */
export function bestText(racer, { deal, mine }) {
  if (!("best" in racer) || !racer.best || racer.time_ms === null) return "";
  const previousMs = racer.best.previous_ms ?? null;
  if (previousMs !== null) {
    return t("result.bestBy", { margin: formatTime(previousMs - racer.time_ms, 3) });
  }
  if (racer.player.id !== mine?.player.id) return "";
  if (!deal) return t("result.best");
  return t("result.firstTime", { size: formatSize(`${deal.width}x${deal.height}`) });
}

/**
 * Explains a time that is later than the one at which the page's own clock stopped; or "".
 * @param {Pick<Racer, "time_ms">} own
 * @param {{ solved: boolean, moves: string, timeMs: number } | null} attempt
 */
export function latenessText({ time_ms }, attempt) {
  if (!attempt?.solved || !attempt.moves || time_ms === null) return "";
  if (time_ms - attempt.timeMs < NOTICEABLY_LATE_MS) return "";
  return t("result.late", { time: formatTime(attempt.timeMs, 3) });
}
