import { RoomState } from "../race/room-state.js";
import { sceneOf } from "../race/scene.js";

/** @import { Moment, Timeline } from "./timeline.js" */

/**
 * @typedef {import("../net/protocol.js").Standing & {
 *   solution: string,
 *   at: number[],
 * }} StoredStanding
 *
 * @typedef {object} StoredRace The answer of `/api/races/{id}`.
 * @property {string} id
 * @property {string} size
 * @property {string} board
 * @property {string} picture
 * @property {number} inspection_ms
 * @property {number} started_at
 * @property {boolean} rated
 * @property {import("../net/protocol.js").Result["unrated"]} unrated
 * @property {boolean} timed
 * @property {boolean} interrupted
 * @property {"uniform" | "walk" | "given"} [dealt] Where the board came from, if that is known.
 * @property {{ race: string, seat: number, player: StoredStanding["player"] }} [ghost] Its solve.
 * @property {{ code: string, name: string }} [tournament] Named only if it is listed.
 * @property {string} [day] The day whose board it is.
 * @property {StoredStanding[]} standings Best first.
 */

const UNDECIDED = { outcome: null, place: null, time_ms: null };

/**
 * A stored race as a spectator would have seen it, for the parts that draw a live room.
 * @param {StoredRace} race
 * @param {Timeline} timeline
 */
export function replayScenes(race, timeline) {
  const room = new RoomState(
    roomAtGo(
      race,
      timeline.racers.map(({ standing }) => standing),
    ),
    0,
  );
  return (/** @type {Moment} */ moment) => {
    timeline.racers.forEach(({ standing, run }, index) => {
      const count = timeline.count(moment, index);
      // When someone gave up is not stored, so that shows only at the end.
      const solved = standing.outcome === "solved" && count === standing.at.length;
      const { outcome, place, time_ms } = solved || moment === timeline.end ? standing : UNDECIDED;
      const [board, progress] = [run.boardAfter(count), run.progressAfter(count)];
      const seat = room.seats[index];
      Object.assign(seat, { board, progress, move_count: count, outcome, place, time_ms });
    });
    return sceneOf(room, moment.ms);
  };
}

/**
 * A stored race as one of its racers would have seen its result.
 * @param {StoredRace} race
 * @param {string | undefined} playerId
 */
export function sceneAtEnd(race, playerId) {
  const { id, rated, unrated, standings } = race;
  const room = roomAtGo(race, standings);
  const you = standings.find(({ player }) => player.id === playerId)?.seat ?? null;
  const result = { round: room.round, race: id, saved: true, rated, unrated, standings };
  return sceneOf(new RoomState({ ...room, you, phase: "over", result }, 0), 0);
}

/**
 * @param {StoredRace} race
 * @param {StoredStanding[]} racers
 */
function roomAtGo({ size, board, picture }, racers) {
  const seats = racers.map(({ seat, player }) => ({
    seat,
    player,
    board,
    connected: true,
    wins: 0,
  }));
  const clock = { code: "", round: 1, phase: "racing", elapsed_ms: 0, ends_in_ms: null };
  const room = {
    ...clock,
    kind: racers.length === 1 ? "solo" : undefined,
    size,
    deal: board,
    settings: { picture, first_to: 1 },
    you: null,
    seats,
  };
  // The rest of a room is not stored, and the parts that draw a stored race do not read it.
  return /** @type {import("../net/protocol.js").WireRoom} */ (room);
}
