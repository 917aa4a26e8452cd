import { api } from "../net/api.js";
import { ownToken } from "../session/identity.js";
import { preparePhoto } from "./photo.js";

const MAX_BYTES = 2_000_000;
/** Tried in turn: at the last, even pure noise fits. */
const SIDES = [2048, 1440, 1024];

/**
 * Makes a photo the picture of a room that this player hosts. It goes whole, since each board
 * crops it to its own shape.
 * @param {Blob} file
 * @param {object} options
 * @param {string} options.code
 * @param {AbortSignal} options.signal
 * @param {(fraction: number) => void} options.onProgress
 * @returns {Promise<void>} Rejects with an error whose message is for the player.
 */
export async function uploadPhoto(file, { code, signal, onProgress }) {
  let body = file;
  for (const maxSide of SIDES) {
    body = await preparePhoto(file, { maxSide });
    if (body.size <= MAX_BYTES) break;
  }
  const token = ownToken();
  await api(`api/rooms/${code}/photo`, { method: "PUT", body, token, signal, onProgress });
}
