/** Earlier solves of a challenge, played beside an attempt. The server's room knows nothing of them. */
import { t } from "../i18n/index.js";
import { api } from "../net/api.js";
import { Recording } from "../replay/recording.js";
import { ownToken } from "../session/identity.js";
import { nameText } from "../ui/player-name.js";

/** @import { Seat } from "../race/room-state.js" */
/** @import { Scene } from "../race/scene.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { ChallengeAttempt } from "./types.js" */
/** @typedef {ChallengeAttempt & { moves?: { run: Recording, at: number[] } }} Ghost */

/**
 * The seats of some ghosts, as they were so long after go.
 * @param {Ghost[]} ghosts One whose moves have not come stays at the deal.
 * @param {Board | null} deal
 * @param {number} elapsedMs
 * @returns {Seat[]}
 */
export function ghostSeats(ghosts, deal, elapsedMs) {
  return ghosts.map(({ player, time_ms, move_count, moves }, index) => {
    const isSolved = !!deal && !!moves && elapsedMs >= (time_ms ?? 0);
    // Its time is the recorded one, so its last move waits for that.
    const made = moves?.at.findIndex((at, move) => at > elapsedMs || move === move_count - 1) ?? 0;
    const count = isSolved ? move_count : made;
    const faster = ghosts.filter((other) => (other.time_ms ?? 0) < (time_ms ?? 0)).length;
    return {
      seat: index + 1,
      player: { ...player, name: t("challenge.ghostName", { name: nameText(player) }) },
      connected: true,
      ready: false,
      wins: 0,
      board: deal && (moves?.run.boardAfter(count) ?? deal),
      progress: moves?.run.progressAfter(count) ?? 0,
      move_count: count,
      outcome: isSolved ? "solved" : null,
      time_ms: isSolved ? time_ms : null,
      place: isSolved ? faster + 1 : null,
    };
  });
}

/**
 * They are an extra, so the race goes on without any that cannot be read.
 * @param {() => void} onLoad
 * @param {AbortSignal} signal
 * @returns {(scene: Scene) => Pick<Scene, "ghosts" | "isDaily">}
 */
export function followGhosts(onLoad, signal) {
  /** @type {Ghost[]} */
  let ghosts = [];
  /** @type {string | null} */
  let challenge = null;
  /** @type {boolean | undefined} */
  let isDaily;
  /** @type {WeakSet<Ghost>} */
  const asked = new WeakSet();
  /** @param {string} path */
  const read = (path) => api(path, { token: ownToken(), signal }).catch(() => null);

  /** @param {string} id */
  async function choose(id) {
    const answer = await read(`api/challenges/${id}?limit=0`);
    if (challenge === id) [ghosts, isDaily] = [answer?.ghosts ?? [], !!answer?.daily];
    onLoad();
  }

  /**
   * The moves are sealed until the deal.
   * @param {Ghost} ghost
   * @param {Board} deal
   */
  async function loadMoves(ghost, deal) {
    asked.add(ghost);
    const solve = (await read(`api/races/${ghost.race}`))?.standings[0];
    if (solve) ghost.moves = { run: new Recording(deal, solve.solution), at: solve.at };
    onLoad();
  }

  return ({ room, now }) => {
    if (room.challenge !== challenge) {
      [challenge, ghosts, isDaily] = [room.challenge, [], undefined];
      if (challenge) choose(challenge);
    }
    for (const ghost of ghosts) if (room.deal && !asked.has(ghost)) loadMoves(ghost, room.deal);
    const elapsedMs = room.mine?.time_ms ?? now - (room.goAt ?? now);
    return { ghosts: ghostSeats(ghosts, room.deal, elapsedMs), isDaily };
  };
}
