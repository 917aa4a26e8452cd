/** What the room says, as pure functions of its state. */

import { t } from "../../i18n/index.js";
import { FULL_PROGRESS } from "../../rules/progress.js";
import {
  formatMoves,
  formatOutcome,
  formatPercent,
  formatPlace,
  formatSize,
} from "../../ui/format.js";
import { isolatedName } from "../../ui/player-name.js";
import { sentences } from "../../ui/sentences.js";

/** @import { Standing } from "../../net/protocol.js" */
/** @import { RoomState, Seat } from "../../race/room-state.js" */
/** @import { Scene } from "./screen.js" */

/** The end of a tournament's time limit is counted down from here. */
const LAST_CALL_MS = 30_000;

/** @param {Pick<Seat, "player">} racer */
export function nameOf({ player }) {
  return isolatedName(player);
}

/**
 * @param {number | null} deadline
 * @param {number} now
 */
export function secondsUntil(deadline, now) {
  return Math.max(1, Math.ceil(((deadline ?? now) - now) / 1000));
}

/** @param {Seat | Standing} racer */
export function outcomeText(racer) {
  return formatOutcome(racer, 3);
}

/**
 * "42%", cut so that only a solved board has 100%.
 * @param {{ progress: number }} racer
 */
export function progressText({ progress }) {
  return formatPercent(Math.floor((100 * progress) / FULL_PROGRESS) / 100);
}

/**
 * @param {Scene} scene
 * @param {Seat} seat
 */
export function seatStatus({ room, phase }, seat) {
  if (!seat.connected && !seat.outcome) return t("stage.connectionLost");
  if (phase === "countdown") return "";
  if (phase === "waiting" || (phase === "over" && !seat.board)) {
    return seat.ready ? t("room.isReady") : t("room.isNotReady");
  }
  if (!seat.board) return t("stage.sittingOut");
  if (seat.outcome === "solved") return formatPlace(seat.place ?? 1);
  // A heat ends at its limit or on an organiser's word, and the room does not say which.
  if (seat.outcome === "timeout" && room.tournament?.heat) return t("tournament.roundEnded");
  return outcomeText(seat) || formatMoves(seat.move_count);
}

/**
 * The line under the clock.
 * @param {Scene} scene
 */
export function raceStatus({ room, phase, now, racer }) {
  if (phase === "waiting") return t("stage.waiting");
  if (phase === "countdown") return t("stage.getReady");
  if (phase === "inspection") {
    return t("stage.lookOnly", { count: secondsUntil(room.goAt, now) });
  }
  if (phase === "over") return t("stage.over");
  const lost = room.seats.find((seat) => seat.board && !seat.connected && !seat.outcome);
  if (racer.isRacing && racer.attempt?.solved) {
    return lost ? t("stage.solvedWaiting", { name: nameOf(lost) }) : t("stage.solvedChecking");
  }
  // After an outage, a solve gets its place only once everyone has had time to come back.
  if (lost && room.seats.some((seat) => seat.progress === FULL_PROGRESS && !seat.outcome)) {
    return t("stage.mayHaveSolved", { name: nameOf(lost) });
  }
  if (room.isClosing && room.endsAt !== null) {
    const winner = room.seats.find((seat) => seat.outcome === "solved" && seat.place === 1);
    const count = secondsUntil(room.endsAt, now);
    if (room.mine?.outcome) return t("stage.othersTimeLeft", { count });
    if (winner) return t("stage.wonTimeLeft", { name: nameOf(winner), count });
    return t(racer.isRacing ? "stage.rivalOutTimeLeft" : "stage.timeLeft", { count });
  }
  const limitAt = room.tournament && (room.goAt ?? now) + room.tournament.round_limit_ms;
  if (limitAt && limitAt - now < LAST_CALL_MS) {
    const count = secondsUntil(limitAt, now);
    return t(room.mine?.outcome ? "stage.othersTimeLeft" : "stage.timeLeft", { count });
  }
  if (lost) return t("stage.lostConnection", { name: nameOf(lost) });
  return racer.isRacing ? t("stage.putInOrder") : t("stage.inProgress");
}

/**
 * What the next race is waiting for, or "".
 * @param {RoomState} room
 */
export function nextRaceStatus(room) {
  if (room.kind === "solo") return "";
  const rivals = room.seats.filter((seat) => seat !== room.mine);
  const isCalled = !!room.organiser && room.host === room.organiser.seat;
  if (!room.mine || rivals.length > 1 || isCalled) {
    const awaited = room.seats.filter((seat) => !seat.away);
    const count = awaited.filter((seat) => seat.ready).length;
    const tally = count ? t("room.readyTally", { count, total: awaited.length }) : "";
    if (!isCalled) return tally;
    if (!room.isHost) return sentences(tally, t("room.hostStarts"));
    return count > 1 ? tally : sentences(tally, t("room.startOnceTwo"));
  }
  if (!rivals.length) return t("room.rivalLeft");
  const [rival] = rivals;
  const name = nameOf(rival);
  if (!rival.connected) return t("room.rivalOffline", { name });
  if (room.mine.ready) return t("room.waitingFor", { name });
  return rival.ready ? t("room.rivalReady", { name }) : "";
}

/** @param {Scene} scene */
export function pageTitle({ room, phase }) {
  if (phase === "countdown") return t("room.countdownTitle");
  return t("room.pageTitle", { size: formatSize(room.sizeName) });
}
