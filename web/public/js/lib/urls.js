/** Every address comes from the page's `<base>`, so the client works under any sub-path. */

/** @param {string} path From the app's root, with no leading slash. */
export function appUrl(path) {
  return new URL(`./${path}`, document.baseURI).href;
}

/**
 * The address of a file of this page's own build, which may be cached for good.
 * @param {string} path In `web/public`.
 */
export function assetUrl(path) {
  return appUrl(`assets/${buildOf(document)}/${path}`);
}

/**
 * The id of the build whose files a document loads; null for a document that is not the app's.
 * @param {Document} page
 */
export function buildOf(page) {
  return page.querySelector('meta[name="assets"]')?.getAttribute("content")?.split("/")[1] ?? null;
}

/**
 * An address to give to others: under the server's public URL, if the page names one.
 * @param {string} path As for `appUrl`.
 */
export function shareUrl(path) {
  const root = document.querySelector('meta[name="public-url"]')?.getAttribute("content");
  return root ? `${root.replace(/\/$/, "")}/${path}` : appUrl(path);
}

/**
 * The inverse of `appUrl`, without query or fragment; null for an address outside the app.
 * @param {string} href
 */
export function appPath(href) {
  const [url, root] = [new URL(href), new URL(appUrl(""))];
  const inside = url.origin === root.origin && `${url.pathname}/`.startsWith(root.pathname);
  return inside ? url.pathname.slice(root.pathname.length).replace(/\/$/, "") : null;
}

export function socketUrl() {
  return appUrl("ws").replace(/^http/, "ws");
}

/**
 * Whether an address leads each computer to itself, which makes it useless to a friend.
 * @param {string} href
 */
export function isLoopback(href) {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(href).hostname);
}
