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
 * Reads the live list over and over while the page is visible, one request at a time.
 * @param {() => { offset: number, limit: number }} range
 * @param {(page: Page | null) => void} onPage Gets null when the server did not answer.
 * @param {AbortSignal} signal
 * @returns {() => void} Asks now, for a range that has changed.
 */
export function pollRooms(range, onPage, signal) {
  let timer = 0;
  let asking = false;
  const path = () => `api/rooms?offset=${range().offset}&limit=${range().limit}`;

  async function poll() {
    clearTimeout(timer);
    if (asking || document.hidden || signal.aborted) return;
    const asked = path();
    asking = true;
    const page = await api(asked, { signal }).catch(() => null);
    asking = false;
    if (signal.aborted || asked !== path()) return poll();
    timer = setTimeout(poll, page ? POLL_MS : RETRY_MS);
    onPage(page);
  }
  document.addEventListener("visibilitychange", poll, { signal });
  poll();
  return poll;
}
