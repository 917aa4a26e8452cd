import { appUrl } from "./urls.js";

/** @type {Map<string, Promise<unknown>>} */
const requested = new Map();

/**
 * Adds a stylesheet once. One that fails to load is asked for again the next time.
 * @param {string} name Of a file in `css/`.
 */
export function requireStylesheet(name) {
  const loading =
    requested.get(name) ??
    new Promise((onload, reject) => {
      const href = appUrl(`assets/css/${name}.css`);
      const link = document.createElement("link");
      function onerror() {
        requested.delete(name);
        link.remove();
        reject(new Error(`${href} did not load`));
      }
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  requested.set(name, loading);
  return loading;
}

/**
 * Settles on failure too, for a control that still works unstyled.
 * @param {string} name
 */
export function loadStylesheet(name) {
  return requireStylesheet(name).catch(() => {});
}
