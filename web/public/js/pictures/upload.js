import { t } from "../i18n/index.js";
import { api } from "../net/api.js";
import { ownToken } from "../session/identity.js";
import { openPhoto, preparePhoto } from "./photo.js";
import { canReadCanvas } from "./readback.js";

/** The most that the server takes. */
const MAX_BYTES = 2_000_000;
const MAX_SIDE = 2048;
/** Tried in turn: at the last, even pure noise fits. */
const SIDES = [MAX_SIDE, 1440, 1024];

/**
 * Makes a photo the picture of a room or a tournament that this player runs. It goes whole, since each board
 * crops it to its own shape.
 * @param {Blob} file
 * @param {object} options
 * @param {string} options.path Of the room or the tournament in the API.
 * @param {AbortSignal} options.signal
 * @param {(fraction: number) => void} options.onProgress
 * @returns {Promise<void>} Rejects with an error whose message is for the player.
 */
export async function uploadPhoto(file, { path, signal, onProgress }) {
  const body = await (canReadCanvas() ? shrunk(file) : untouched(file));
  const token = ownToken();
  await api(`${path}/photo`, { method: "PUT", body, token, signal, onProgress });
}

/** @param {Blob} file */
async function shrunk(file) {
  let photo = file;
  for (const maxSide of SIDES) {
    photo = await preparePhoto(file, { maxSide });
    if (photo.size <= MAX_BYTES) break;
  }
  return photo;
}

/**
 * For a browser that would spoil a photo by shrinking it. The server turns it upright and drops its
 * metadata.
 * @param {Blob} file
 */
async function untouched(file) {
  const { original, image } = await openPhoto(file);
  const side = Math.max(image.naturalWidth, image.naturalHeight);
  if (original.size <= MAX_BYTES && side <= MAX_SIDE) return original;
  throw new Error(t("photo.cannotShrink", { megabytes: MAX_BYTES / 1e6, side: `${MAX_SIDE}` }));
}
