import { t } from "../i18n/index.js";
import { appUrl, assetUrl } from "../lib/urls.js";

/** The id that means no picture. */
export const NUMBERS = "numbers";

/** The built-in pictures. The server knows the same ids, and refuses any other. */
const IDS = /** @type {const} */ (["mooncake", "fox", "balloons", "reef", "space", "town"]);

export const PICTURES = IDS.map((id) => ({
  id,
  get title() {
    return t(`picture.title.${id}`);
  },
}));

/**
 * Whether an id names a photo that a room's host uploaded.
 * @param {string} id
 */
export function isPhoto(id) {
  return /^photo:\w+$/.test(id);
}

/**
 * @param {string} id
 * @returns {string | null} Null for plain numbers, which also stand in for an unknown picture.
 */
export function pictureUrl(id) {
  if (isPhoto(id)) return appUrl(id.replace("photo:", "api/photos/"));
  return PICTURES.some((picture) => picture.id === id) ? assetUrl(`pictures/${id}.svg`) : null;
}
