import { appUrl } from "./lib/urls.js";

/**
 * Lets the site open with no network. Only a secure context has service workers, and a private
 * window may refuse one. The page works the same without.
 */
export function install() {
  navigator.serviceWorker?.register(appUrl("service-worker.js")).catch(() => {});
}
