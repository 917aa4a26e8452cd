/** What the room says, as pure functions of its state. */

import { isPhoto, PICTURES } from "../../pictures/catalogue.js";
import { FULL_PROGRESS } from "../../rules/progress.js";
import { formatMoves, formatOutcome, formatPlace, formatSize } from "../../ui/format.js";
import { nameText } from "../../ui/player-name.js";
import { shuffleName } from "../../ui/shuffle-picker.js";

/** @import { Standing } from "../../net/protocol.js" */
/** @import { RoomState, Seat } from "../../race/room-state.js" */
/** @import { Scene } from "./screen.js" */

/**
 * Keeps a right-to-left name from reordering the sentence around it.
 * @param {Pick<Seat, "player">} racer
 */
export function nameOf({ player }) {
  return `\u2068${nameText(player)}\u2069`;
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
  return ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`;
}

/**
 * "3×3 · Fox · Gentle shuffle · First to 3"
 * @param {RoomState} room
 */
export function describeSettings({ sizeName, settings }) {
  const { picture, shuffle, first_to, inspection_ms } = settings;
  const builtIn = PICTURES.find(({ id }) => id === picture)?.title ?? "Numbers";
  const terms = [formatSize(sizeName), isPhoto(picture) ? "Photo" : builtIn];
  terms.push(`${shuffleName(shuffle)} shuffle`);
  if (inspection_ms > 0) terms.push(`${spanText(inspection_ms)} inspection`);
  if (first_to > 1) terms.push(`First to ${first_to}`);
  return terms.join(" · ");
}

/**
 * The settings that `describeSettings` has no space for.
 * @param {RoomState} room
 */
export function describeRules({ settings: { finish_window_ms, listed } }) {
  const reach = listed ? "The room is listed." : "Only those with the code can come in.";
  return `Others get ${spanText(finish_window_ms)} to finish after the winner. ${reach}`;
}

/** @param {Seat | Standing} racer */
export function outcomeText(racer) {
  return formatOutcome(racer, 3);
}

/**
 * @param {Scene} scene
 * @param {Seat} seat
 */
export function seatStatus({ phase }, seat) {
  if (!seat.connected && !seat.outcome) return "Connection lost";
  if (phase === "countdown") return "";
  if (phase === "waiting" || (phase === "over" && !seat.board)) {
    return seat.ready ? "Ready" : "Not ready";
  }
  if (!seat.board) return "Sitting out";
  if (seat.outcome === "solved") return formatPlace(seat.place ?? 1);
  return outcomeText(seat) || formatMoves(seat.move_count);
}

/**
 * The line under the clock.
 * @param {Scene} scene
 */
export function raceStatus({ room, phase, now, racer }) {
  if (phase === "waiting") return "Waiting to start";
  if (phase === "countdown") return "Get ready";
  if (phase === "inspection") return `Look, but no moves for ${secondsUntil(room.goAt, now)} s`;
  if (phase === "over") return "Race over";
  const lost = room.seats.find((seat) => seat.board && !seat.connected && !seat.outcome);
  if (racer.isRacing && racer.attempt?.solved) {
    return lost ? `Solved! Waiting for ${nameOf(lost)}…` : "Solved! Checking your time…";
  }
  // After an outage, a solve gets its place only once everyone has had time to come back.
  if (lost && room.seats.some((seat) => seat.progress === FULL_PROGRESS && !seat.outcome)) {
    return `Waiting for ${nameOf(lost)}, who may have solved too`;
  }
  if (room.isClosing && room.endsAt !== null) {
    const winner = room.seats.find((seat) => seat.outcome === "solved" && seat.place === 1);
    const left = `${secondsUntil(room.endsAt, now)} s left to finish`;
    if (room.mine?.outcome) return `Others have ${left}`;
    if (winner) return `${nameOf(winner)} won. ${left}`;
    return racer.isRacing ? `Your rival is out: you win. ${left}` : left;
  }
  if (lost) return `${nameOf(lost)} lost the connection`;
  return racer.isRacing ? "Put the tiles in order" : "Race in progress";
}

/**
 * What the next race is waiting for, or "".
 * @param {RoomState} room
 */
export function nextRaceStatus(room) {
  const rivals = room.seats.filter((seat) => seat !== room.mine);
  const isCalled = !!room.organiser && room.host === room.organiser.seat;
  if (!room.mine || rivals.length > 1 || isCalled) {
    const awaited = room.seats.filter((seat) => !seat.away);
    const count = awaited.filter((seat) => seat.ready).length;
    const tally = count ? `${count} of ${awaited.length} ready.` : "";
    if (!isCalled) return tally;
    if (!room.isHost) return `${tally} The host starts the race.`.trim();
    return count > 1 ? tally : `${tally} You can start once two are ready.`.trim();
  }
  if (!rivals.length) return "Your rival has left.";
  const [rival] = rivals;
  if (!rival.connected) return `${nameOf(rival)} is not connected.`;
  if (room.mine.ready) return `Waiting for ${nameOf(rival)}…`;
  return rival.ready ? `${nameOf(rival)} is ready to race.` : "";
}

/** @param {Scene} scene */
export function pageTitle({ room, phase }) {
  const state = phase === "countdown" ? "Get ready!" : `${formatSize(room.sizeName)} race`;
  return `${state} · Tilerace`;
}
