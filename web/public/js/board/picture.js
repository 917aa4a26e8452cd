/** @import { Size } from "../rules/board.js" */

/** The longer side: sharp on a large board, and quick to encode. */
const BITMAP_PX = 1280;
const MAX_CACHED = 16;

/** @type {Map<string, Promise<string>>} The one used longest ago comes first. */
const cache = new Map();

/**
 * The address of a bitmap of an image's middle, in a board's shape. Every tile of every board
 * shares it, where an SVG would be drawn again for each.
 * @param {string} url
 * @param {Size} size
 */
export function croppedPicture(url, { width, height }) {
  const key = `${width / height} ${url}`;
  const bitmap = cache.get(key) ?? crop(url, { width, height });
  cache.delete(key);
  cache.set(key, bitmap);
  bitmap.catch(() => cache.delete(key));
  for (const [oldKey, old] of [...cache].slice(0, -MAX_CACHED)) {
    cache.delete(oldKey);
    old.then(URL.revokeObjectURL, () => {});
  }
  return bitmap;
}

/**
 * @param {string} url
 * @param {Size} size
 */
async function crop(url, size) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: url }));

  const cellPx = Math.floor(BITMAP_PX / Math.max(size.width, size.height));
  const [width, height] = [size.width * cellPx, size.height * cellPx];
  const scale = Math.max(width / image.width, height / image.height);
  const [fullWidth, fullHeight] = [image.width * scale, image.height * scale];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, (width - fullWidth) / 2, (height - fullHeight) / 2, fullWidth, fullHeight);
  const bitmap = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.93));
  return URL.createObjectURL(bitmap);
}
