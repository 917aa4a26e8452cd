/** What the room says, as pure functions of its state. */

import { t } from "../../i18n/index.js";
import { isPhoto, PICTURES } from "../../pictures/catalogue.js";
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
import { shuffleName } from "../../ui/shuffle-picker.js";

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

/**
 * "30 s" or "2 min"
 * @param {number} ms
 */
export function spanText(ms) {
  return ms % 60_000 === 0
    ? t("room.minutes", { count: ms / 60_000 })
    : t("room.seconds", { count: ms / 1000 });
}

/**
 * "3×3 · Fox · Gentle shuffle · First to 3"
 * @param {{ sizeName: string, settings: Pick<RoomState["settings"], "picture" | "shuffle" | "first_to" | "inspection_ms" | "off_record"> }} room
 */
export function describeSettings({ sizeName, settings }) {
  const { picture, shuffle, first_to, inspection_ms, off_record } = settings;
  const builtIn = PICTURES.find(({ id }) => id === picture)?.title ?? t("picture.numbers");
  const terms = [formatSize(sizeName), isPhoto(picture) ? t("room.photo") : builtIn];
  terms.push(t("room.shuffle", { kind: shuffleName(shuffle) }));
  if (inspection_ms > 0) terms.push(t("room.inspection", { time: spanText(inspection_ms) }));
  if (first_to > 1) terms.push(t("room.firstTo", { count: first_to }));
  if (off_record) terms.push(t("room.offRecord"));
  return terms.join(" · ");
}

/**
 * The settings that `describeSettings` has no space for.
 * @param {RoomState} room
 */
export function describeRules({ settings: { finish_window_ms, listed } }) {
  const reach = listed ? t("room.listed") : t("room.unlisted");
  return sentences(t("room.finishWindow", { time: spanText(finish_window_ms) }), reach);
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
export function seatStatus({ phase }, seat) {
  if (!seat.connected && !seat.outcome) return t("stage.connectionLost");
  if (phase === "countdown") return "";
  if (phase === "waiting" || (phase === "over" && !seat.board)) {
    return seat.ready ? t("room.isReady") : t("room.isNotReady");
  }
  if (!seat.board) return t("stage.sittingOut");
  if (seat.outcome === "solved") return formatPlace(seat.place ?? 1);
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
