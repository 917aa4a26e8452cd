/** What two rivals bring to a race: their ratings, and the score between them. */
import { api } from "../net/api.js";
import { DELETED_NAME } from "../net/protocol.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { RoomState } from "./room-state.js" */

/**
 * @typedef {{ rating: number, provisional: boolean }} Rating
 *
 * @typedef {object} Duel Both maps go by the player's id.
 * @property {Map<string, Rating>} ratings At the room's size.
 * @property {Map<string, number>} wins Over each other, in every duel so far. Empty before the first.
 */

/** Where every rating starts. */
const NEWCOMER = { rating: 1500, provisional: true };

/**
 * Reads the two profiles when a pair meets, and again after each of their races.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 * @returns {(room: RoomState) => Duel | null} Null until the answer comes, and for any other room.
 */
export function followDuel(onChange, signal) {
  /** @type {Duel | null} */
  let duel = null;
  let [pairKey, raceKey] = ["", ""];
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());

  /**
   * @param {Player[]} pair
   * @param {RoomState} room
   */
  async function ask(pair, room) {
    asking = new AbortController();
    const { signal } = asking;
    const answer = await fetchDuel(pair, room, signal).catch(() => null);
    if (signal.aborted || !answer) return;
    duel = answer;
    onChange();
  }

  return (room) => {
    const pair = pairIn(room);
    const nextPair = [room.sizeName, ...pair.map(({ id }) => id).sort()].join();
    const nextRace = room.result?.saved ? `${room.result.race} ${room.result.rated}` : "";
    if (nextPair === pairKey && nextRace === raceKey) return duel;
    if (nextPair !== pairKey) duel = null;
    [pairKey, raceKey] = [nextPair, nextRace];
    asking.abort();
    if (pair.length) ask(pair, room);
    return duel;
  };
}

/**
 * The two in the seats, or those of the last race once one of them has left.
 * @param {RoomState} room
 */
function pairIn({ seats, result, tournament }) {
  // A tournament has its own score, and its own names.
  if (tournament) return [];
  const players = (seats.length < 2 && result ? result.standings : seats).map((one) => one.player);
  return players.length === 2 && players.every(({ name }) => name !== DELETED_NAME) ? players : [];
}

/**
 * @param {Player[]} pair
 * @param {RoomState} room
 * @param {AbortSignal} signal
 * @returns {Promise<Duel>}
 */
async function fetchDuel(pair, { sizeName, rated }, signal) {
  /** @type {Duel} */
  const duel = { ratings: new Map(), wins: new Map() };
  const reading = pair.map(async ({ id, kind }, index) => {
    if (kind === "bot") return;
    const rival = pair[1 - index].id;
    const { ratings, versus } = await api(`api/players/${id}?versus=${rival}`, { signal });
    const rating = ratings[sizeName] ?? (rated ? NEWCOMER : null);
    if (rating) duel.ratings.set(id, rating);
    if (versus) duel.wins.set(id, versus.wins).set(rival, versus.losses);
  });
  await Promise.all(reading);
  return duel;
}
