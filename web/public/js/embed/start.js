import { appPath } from "../lib/urls.js";

/**
 * Shows a page that may be in another site's frame. Nothing follows the session there: no seat, no
 * prompt and no notice. Every link opens a new tab, so no page with controls ever enters the frame.
 * @param {import("../router.js").Router} router
 * @param {import("../session/connection.js").Connection} connection
 */
export async function startEmbedded(router, connection) {
  document.addEventListener("click", openInNewTab, { capture: true });
  await router.start();
  // A replay is read once, and a socket would make a guest of each of its viewers.
  if (!appPath(location.href)?.startsWith("races/")) connection.start();
}

/** @param {MouseEvent} event */
function openInNewTab({ target }) {
  if (target instanceof Element) target.closest("a")?.setAttribute("target", "_blank");
}
