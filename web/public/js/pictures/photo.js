import { t } from "../i18n/index.js";
import { canReadCanvas } from "./readback.js";

const MAX_FILE_MB = 60;
const MAX_MEGAPIXELS = 210;
const JPEG_QUALITY = 0.86;

/** For a file input's `accept`. A phone converts its own format to one of these when asked. */
export const PHOTO_TYPES = "image/jpeg,image/png,image/webp";

/** How each kind of file begins, in hex. A file's name and type are only a guess. */
const SIGNATURES = Object.entries({
  "image/jpeg": /^ffd8ff/,
  "image/png": /^89504e47/,
  "image/webp": /^52494646.{8}57454250/,
});

/**
 * Turns a photo upright and shrinks it, as a JPEG with none of the original's metadata. Where a
 * canvas cannot be read, that would spoil it, so it is only checked, and comes back as it was.
 * @param {Blob} file
 * @param {{ maxSide: number }} options
 * @returns {Promise<Blob>} Rejects with an error whose message is for the player.
 */
export async function preparePhoto(file, { maxSide }) {
  const { original, image } = await openPhoto(file);
  return canReadCanvas() ? encode(draw(image, maxSide)) : original;
}

/**
 * Checks that a file is a picture that this page takes, and gives it its true type.
 * @param {Blob} file
 * @returns {Promise<{ original: Blob, image: HTMLImageElement }>} Rejects as `preparePhoto` does.
 */
export async function openPhoto(file) {
  const start = await firstBytes(file);
  const type = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  if (!type) throw new Error(t("photo.wrongType"));
  if (file.size > MAX_FILE_MB * 1e6) {
    throw new Error(t("photo.tooManyBytes", { megabytes: MAX_FILE_MB }));
  }
  const original = file.slice(0, file.size, type);
  const url = URL.createObjectURL(original);
  const image = await load(url).finally(() => URL.revokeObjectURL(url));
  if (image.naturalWidth * image.naturalHeight > MAX_MEGAPIXELS * 1e6) {
    throw new Error(t("photo.tooManyPixels", { megapixels: MAX_MEGAPIXELS }));
  }
  return { original, image };
}

/** @param {Blob} file */
async function firstBytes(file) {
  try {
    const bytes = new Uint8Array(await file.slice(0, 12).arrayBuffer());
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  } catch {
    throw new Error(t("photo.unopened"));
  }
}

/**
 * An image element follows the EXIF orientation, and leaves its pixels undecoded until drawn.
 * @param {string} url
 * @returns {Promise<HTMLImageElement>}
 */
function load(url) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error(t("photo.damaged")));
    image.src = url;
  });
}

/**
 * Only the small result is ever a canvas: phones refuse one as large as their own photos.
 * @param {HTMLImageElement} image
 * @param {number} maxSide
 */
function draw(image, maxSide) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(1, maxSide / Math.max(width, height));

  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const context = canvas.getContext("2d");
  if (!context) throw new Error(t("photo.noCanvas"));
  // JPEG has no transparency, and would turn it black.
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
function encode(canvas) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(t("photo.noMemory")));
    canvas.toBlob((blob) => (blob ? resolve(blob) : fail()), "image/jpeg", JPEG_QUALITY);
  });
}
