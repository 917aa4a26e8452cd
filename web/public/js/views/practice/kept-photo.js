/** The practice photo, which the tab keeps across pages and reloads. */
import { tabStore } from "../../lib/storage.js";

const KEY = "practice.photo";
/** More would not fit the tab's storage, and only a photo that could not be shrunk is so large. */
const MAX_BYTES = 3_500_000;

/** @param {Uint8Array | null} file */
export function keepPhoto(file) {
  // Removed first, so that a photo which does not fit never leaves an older one in its place.
  tabStore.set(KEY, null);
  if (!file || file.length > MAX_BYTES) return;
  tabStore.set(KEY, btoa(Array.from(file, (byte) => String.fromCharCode(byte)).join("")));
}

/** @returns {Blob | null} */
export function keptPhoto() {
  try {
    const bytes = Uint8Array.from(atob(tabStore.text(KEY) ?? ""), (byte) => byte.charCodeAt(0));
    // A photo that could not be shrunk may be a PNG or a WebP, which an image tells by its bytes.
    return bytes.length ? new Blob([bytes], { type: "image/jpeg" }) : null;
  } catch {
    return null;
  }
}
