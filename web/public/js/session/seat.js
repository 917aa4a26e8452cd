import { isUnderWay } from "../race/room-state.js";
import { formatBoard } from "../rules/board.js";
import { isInRace } from "./state.js";

/** @import { RoomState } from "../race/room-state.js" */
/** @import { Seat } from "./types.js" */

/**
 * The player's place in a room, or null for a spectator.
 * @param {RoomState} room
 * @param {number} now
 * @returns {Seat | null}
 */
export function seatIn(room, now) {
  if (room.you === null) return null;
  const stage = stageOf(room, now);
  const deal = room.deal && room.mine?.board ? formatBoard(room.deal) : null;
  const { code, kind, sizeName: size, round } = room;
  const race = deal && room.result?.round === round ? room.result.race : undefined;
  const seat = { room: code, kind, size, round, stage, deal, race, worth: worthOf(room, stage) };
  if (room.challenge) return { ...seat, challenge: room.challenge };
  return room.tournament ? { ...seat, tournament: room.tournament.code } : seat;
}

/**
 * @param {RoomState} room
 * @param {number} now
 * @returns {Seat["stage"]}
 */
function stageOf(room, now) {
  const { mine } = room;
  const phase = room.phase(now);
  if (mine && phase === "countdown") return "countdown";
  if (!mine?.board || !isUnderWay(phase)) return "between";
  return mine.outcome ? "finished" : "racing";
}

/**
 * @param {RoomState} room
 * @param {Seat["stage"]} stage
 * @returns {Seat["worth"]}
 */
function worthOf(room, stage) {
  const others = room.seats.filter(({ seat }) => seat !== room.you);
  if (isInRace({ stage })) return "much";
  if (room.tournament) return "nothing";
  if (hasCompany(room)) return "much";
  if (room.kind === "quick") return "nothing";
  if (room.kind !== "hosted") return room.round === 0 ? "much" : "nothing";
  // Bots who race for a host or an audience are the room's purpose, and no spent sparring partner.
  if (others.length > 0 && (!room.mine || room.spectators > 0)) return "much";
  const hasRacedBots = room.round > 0 && others.length > 0;
  if (hasRacedBots && room.settings.first_to > 1 && room.seriesWinner === null) return "much";
  if (hasRacedBots && room.seats.length >= room.capacity) return "nothing";
  // With a seat free, the room may be waiting for a friend who has its link.
  return room.isHost && room.spectators === 0 ? "little" : "much";
}

/**
 * Whether another person has a seat.
 * @param {RoomState} room
 */
export function hasCompany({ seats, you }) {
  return seats.some(({ seat, player }) => seat !== you && player.kind !== "bot");
}
