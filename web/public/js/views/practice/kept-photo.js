/** The practice photo, which the tab keeps across pages and reloads. */
import { tabStore } from "../../lib/storage.js";

const KEY = "practice.photo";

/** @param {Uint8Array | null} jpeg */
export function keepPhoto(jpeg) {
  // Removed first, so that a photo which does not fit never leaves an older one in its place.
  tabStore.set(KEY, null);
  if (jpeg) tabStore.set(KEY, btoa(Array.from(jpeg, (byte) => String.fromCharCode(byte)).join("")));
}

/** @returns {Blob | null} */
export function keptPhoto() {
  try {
    const bytes = Uint8Array.from(atob(tabStore.text(KEY) ?? ""), (byte) => byte.charCodeAt(0));
    return bytes.length ? new Blob([bytes], { type: "image/jpeg" }) : null;
  } catch {
    return null;
  }
}
