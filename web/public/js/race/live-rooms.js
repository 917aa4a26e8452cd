import { poll } from "../lib/poll.js";
import { api } from "../net/api.js";

/**
 * @typedef {object} Page
 * @property {import("../net/protocol.js").WireRoom[]} rooms
 * @property {number} total
 * @property {number | null} next_offset
 */

const POLL_MS = 1000;
const RETRY_MS = 3000;

/**
 * Reads the live list over and over while the page is visible.
 * @param {() => { offset: number, limit: number }} range
 * @param {(page: Page | null) => void} onPage Gets null when the server did not answer.
 * @param {AbortSignal} signal
 * @returns {() => void} Asks now, for a range that has changed.
 */
export function pollRooms(range, onPage, signal) {
  const path = () => `api/rooms?offset=${range().offset}&limit=${range().limit}`;
  return poll(async () => {
    const asked = path();
    const page = await api(asked, { signal }).catch(() => null);
    if (signal.aborted || asked !== path()) return 0;
    onPage(page);
    return page ? POLL_MS : RETRY_MS;
  }, signal);
}
