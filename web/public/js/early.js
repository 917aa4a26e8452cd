// A classic script, which unlike a module runs before the first paint. prefs.js then takes over.
{
  const root = document.documentElement;

  /** @param {string} name */
  const pref = (name) => {
    try {
      return JSON.parse(localStorage.getItem(`tilerace.pref.${name}`) || "null");
    } catch (_) {
      // With storage blocked or corrupt, the browser's own choice stands.
      return null;
    }
  };
  root.dataset.theme = pref("theme") || "system";

  // The exact tag is best, and then any of its language: pt-PT is served by pt-BR.
  const list = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="languages"]'));
  const known = list.content.split(" ");
  const primary = (/** @type {string} */ tag) => tag.split("-")[0];
  const nearest = (/** @type {string} */ wanted) =>
    known.find((tag) => tag === wanted) || known.find((tag) => primary(tag) === primary(wanted));
  root.lang = [`${pref("language")}`, ...navigator.languages].map(nearest).find(Boolean) || "en";

  // The overlay must never show the page's header.
  if (/\/[rt]\/[^/]+\/overlay\/?$/.test(location.pathname)) root.classList.add("stream");

  // Nor may a frame, or a page that is made for one.
  const isForFrame = /\/(races|t)\/[^/]+\/embed\/?$/.test(location.pathname);
  if (isForFrame || window.parent !== window) root.classList.add("embedded");
}
