import { Playback } from "./playback.js";
import { RivalPlayback } from "./rival-playback.js";
import { isUnderWay } from "./room-state.js";

/** @import { Connection } from "../session/connection.js" */
/** @import { Presence } from "../session/presence.js" */
/** @import { Phase } from "../net/protocol.js" */
/** @import { Racer } from "./racer.js" */
/** @import { RoomState } from "./room-state.js" */

/**
 * @typedef {object} Scene All that a part needs to draw one frame, wherever it came from.
 * @property {RoomState} room
 * @property {Phase} phase
 * @property {number} now On the clock of the room's instants, which a spectator's trails.
 * @property {Pick<Racer, "isRacing" | "attempt">} racer
 * @property {boolean} moving Whether the next frame may differ with no further news.
 * @property {boolean} [watching] Set where a racer who has finished is shown the others' boards.
 * @property {import("./duel.js").Duel | null} [duel]
 * @property {import("./room-state.js").Seat[]} [ghosts] Drawn beside an attempt at a challenge.
 * @property {boolean} [isDaily] Whether that challenge is a daily board, once this is known.
 * @property {Map<number, import("../rules/board.js").Board>} [rivalBoards] By seat, those that are
 *   drawn a few moves behind the room's.
 */

/** @type {Scene["racer"]} */
const NO_RACER = { isRacing: false, attempt: null };

/**
 * @param {RoomState} room
 * @param {number} now
 * @returns {Scene}
 */
export function sceneOf(room, now, racer = NO_RACER) {
  const phase = room.phase(now);
  return { room, phase, now, racer, moving: isUnderWay(phase) };
}

/**
 * Whether the page has no board of its own: it holds no seat, or one that sits this race out.
 * @param {Scene} scene
 */
export function isSpectating({ room, phase, watching }) {
  if (!room.mine || watching) return true;
  // After a race, a seat that sat it out has no board either, and the others' stay on show.
  return !room.mine.board && phase !== "waiting" && phase !== "countdown";
}

/**
 * The seats to draw. Once a race is dealt, whoever watches sees only those who are in it.
 * @param {Scene} scene
 */
export function seatsOnShow(scene) {
  const { seats } = scene.room;
  if (scene.ghosts?.length) return [...seats, ...scene.ghosts];
  const dealt = seats.filter((seat) => seat.board);
  return dealt.length > 1 && isSpectating(scene) ? dealt : seats;
}

/**
 * The scenes of the tab's room: as it is for someone seated, and played back for a spectator.
 * @param {{ connection: Connection, presence: Presence, signal: AbortSignal }} context
 * @returns {() => Scene | null}
 */
export function liveScenes({ connection, presence, signal }, racer = NO_RACER) {
  /** @type {Playback | null} */
  let playback = null;
  let code = "";
  const rivals = new RivalPlayback();

  function restart() {
    const { room } = presence;
    playback = room && !room.mine ? new Playback(room.copy(), performance.now()) : null;
    code = room?.code ?? "";
  }
  const current = () => (presence.room?.code === code && !presence.room.mine ? playback : null);

  // Presence hears each message first, so a playback that starts from its room has that one too.
  connection.on(
    "message",
    (message) => {
      if (presence.room?.mine) rivals.receive(message, presence.room, performance.now());
      if (!current()) restart();
      else if (message.type !== "room" || message.code === code) {
        playback?.receive(message, performance.now());
      }
    },
    signal,
  );
  restart();

  return () => {
    const [{ room }, now] = [presence, performance.now()];
    const shown = current()?.advance(now);
    if (!shown) return room && { ...sceneOf(room, now, racer), rivalBoards: rivals.boardsAt(now) };
    const scene = sceneOf(shown.room, shown.now);
    return { ...scene, moving: scene.moving || shown.pending };
  };
}
