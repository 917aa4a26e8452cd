import { canReadCanvas } from "../pictures/readback.js";

/** @import { Size } from "../rules/board.js" */

/**
 * @typedef {object} Picture What tiles are cut from. The stylesheet centres it, and covers the board.
 * @property {string} url
 * @property {number} aspect Its width over its height.
 * @property {boolean} isCopy Whether it was made here, and must be freed here.
 */

/** The longer side: sharp on a large board, and quick to encode. */
const BITMAP_PX = 1280;
const MAX_CACHED = 16;

/** @type {Map<string, Promise<Picture>>} The one used longest ago comes first. */
const cache = new Map();

/**
 * Loads an image for boards of one shape. Where a canvas can be read, that gives a bitmap of the
 * image's middle, which every tile of every board shares: an SVG is drawn again for each tile, and
 * costs a crowd of boards over half as much again. Elsewhere it gives the image itself.
 * @param {string} url
 * @param {Size} size
 */
export function croppedPicture(url, { width, height }) {
  const key = `${width / height} ${url}`;
  const picture = cache.get(key) ?? load(url, { width, height });
  cache.delete(key);
  cache.set(key, picture);
  picture.catch(() => cache.delete(key));
  for (const [oldKey, old] of [...cache].slice(0, -MAX_CACHED)) {
    cache.delete(oldKey);
    old.then(({ url, isCopy }) => isCopy && URL.revokeObjectURL(url)).catch(() => {});
  }
  return picture;
}

/**
 * @param {string} url
 * @param {Size} size
 * @returns {Promise<Picture>}
 */
async function load(url, size) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url }));
  const bitmap = canReadCanvas() ? await crop(image, size) : null;
  if (!bitmap) return { url, aspect: image.width / image.height, isCopy: false };
  return { url: URL.createObjectURL(bitmap), aspect: size.width / size.height, isCopy: true };
}

/**
 * @param {HTMLImageElement} image
 * @param {Size} size
 * @returns {Promise<Blob | null> | null} Null when the device has no memory to spare.
 */
function crop(image, size) {
  const cellPx = Math.floor(BITMAP_PX / Math.max(size.width, size.height));
  const [width, height] = [size.width * cellPx, size.height * cellPx];
  const scale = Math.max(width / image.width, height / image.height);
  const [fullWidth, fullHeight] = [image.width * scale, image.height * scale];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, (width - fullWidth) / 2, (height - fullHeight) / 2, fullWidth, fullHeight);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.93));
}
