import { isEmbedded } from "../lib/site.js";

/**
 * The access code of an invitation's link, or null. It follows a `#`, which the browser sends to no
 * server and no log. It leaves the address bar at once, since that may be on a projector. A frame
 * has no address bar, and needs the code again after a reload.
 */
export function takeCodeFromLink() {
  const encoded = /^#access=(.*)/.exec(location.hash)?.[1];
  if (encoded === undefined) return null;
  if (!isEmbedded) history.replaceState(history.state, "", location.pathname + location.search);
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}
