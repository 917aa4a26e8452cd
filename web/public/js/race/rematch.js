/** Getting from a result to the next race, also before the result is in. */

import { tabStore } from "../lib/storage.js";
import { builtInLevel, GHOST } from "./built-in-bots.js";
import { ghostOf } from "./ghost.js";
import { isUnderWay } from "./room-state.js";

/** @import { ClientMessage } from "../net/protocol.js" */
/** @import { Seat } from "../session/types.js" */
/** @import { RoomState } from "./room-state.js" */

/** Bots get this long after their one rival has finished, so that a close race has its margin. */
const BOTS_FINISH_WITHIN_MS = 3000;

/**
 * @typedef {(message: ClientMessage) => void} Command Sends an order, and shows its refusal.
 * @typedef {{ room: string, round: number, level?: number }} Wish A rematch after that round.
 *
 * @typedef {object} Rematch
 * @property {(command: Command, level?: number) => void} toggle Asks for it, against a bot of this
 *   level if one is given, or takes that back.
 * @property {() => boolean} isWanted
 */

/**
 * The level of the one bot or ghost that a host is racing. A restart may have taken its seat.
 * @param {RoomState} room
 */
export function sparringLevel({ seats, mine, result, isHost }) {
  const racers = seats.length === 1 && result ? result.standings : seats;
  const rivals = racers.filter(({ player }) => player.id !== mine?.player.id);
  return mine && isHost && rivals.length === 1 ? builtInLevel(rivals[0].player) : null;
}

/**
 * Whether the host has finished a race that only the server's own bots keep open.
 * @param {RoomState} room
 */
function awaitsOnlyBots({ seats, mine, isHost }) {
  const rivals = seats.filter((seat) => seat.board && seat !== mine);
  const areBots = rivals.every(({ player }) => builtInLevel(player) !== null);
  return isHost && !!mine?.outcome && areBots && rivals.some(({ outcome }) => !outcome);
}

/** @type {WeakMap<object, Rematch>} One for each session, so that it works on from other pages. */
const rematches = new WeakMap();

/** @param {import("../router.js").Services} session */
export function rematchOf(session) {
  const found = rematches.get(session.presence) ?? rematch(session);
  rematches.set(session.presence, found);
  return found;
}

/**
 * @param {import("../router.js").Services} session
 * @returns {Rematch}
 */
function rematch({ connection, presence }) {
  /** @type {Wish | null} The server takes no `ready` in mid-race, so the tab keeps it until then. */
  let wish = storedWish(presence.seat);
  /** @type {Command} After a reload no page has asked to hear of a refusal. */
  let command = (message) => connection.send(message);
  let timer = 0;

  /** @param {Wish | null} next */
  function setWish(next) {
    wish = next;
    tabStore.set("rematch", wish);
  }

  function stopBots() {
    clearTimeout(timer);
    timer = 0;
    const { room } = presence;
    if (room && awaitsOnlyBots(room)) connection.send({ type: "end_race", round: room.round });
  }

  /**
   * @param {RoomState} room
   * @param {Wish} wish
   */
  function getReady(room, { level }) {
    const rival = room.seats.find((seat) => seat !== room.mine);
    const needsBot = level !== undefined && (!rival || builtInLevel(rival.player) !== level);
    if (needsBot && sparringLevel(room) !== null) {
      const ghost = ghostOf(room.code);
      if (level === GHOST) return ghost && presence.go(ghost);
      if (rival) command({ type: "remove", player: rival.player.id });
      command({ type: "add_bot", level });
    }
    command({ type: "ready", ready: true, round: room.round });
  }

  function follow() {
    const { room, seat, arrived } = presence;
    if (wish && !isFor(wish, seat)) setWish(null);
    if (!room || !arrived) return;
    if (awaitsOnlyBots(room)) timer ||= setTimeout(stopBots, BOTS_FINISH_WITHIN_MS);
    if (!wish || isUnderWay(room.phase(performance.now()))) return;
    const due = wish;
    setWish(null);
    getReady(room, due);
  }

  presence.on("change", follow);
  follow();

  const isWanted = () => !!wish || !!presence.room?.mine?.ready;
  return {
    isWanted,
    toggle(pagesCommand, level) {
      const { room } = presence;
      if (!room) return;
      command = pagesCommand;
      setWish(isWanted() ? null : { room: room.code, round: room.round, level });
      if (wish) stopBots();
      else if (room.mine?.ready) command({ type: "ready", ready: false, round: room.round });
      follow();
    },
  };
}

/**
 * @param {Wish} wish
 * @param {Seat | null} seat
 */
function isFor({ room, round }, seat) {
  return !!seat && seat.room === room && seat.round === round;
}

/**
 * What the tab asked for before a reload, if it is taking that same seat back.
 * @param {Seat | null} seat
 * @returns {Wish | null}
 */
function storedWish(seat) {
  const wish = Object(tabStore.get("rematch"));
  return isFor(wish, seat) ? wish : null;
}
