/**
 * Loads the bundles that the server makes of the modules (see `web/src/bundles.rs`), each with the
 * words and styles that it needs, and starts the page. This is the only module loaded as a file.
 */

/**
 * @typedef {(path: string) => any} Importer
 * @typedef {Record<string, (use: Importer, load: Importer) => object>} Definitions
 * @typedef {{ modules: Definitions, next: string | null }} Bundle
 */

const LONGEST_RETRY_MS = 10_000;
const { lang, dataset } = document.documentElement;

/** @type {Definitions} */
const definitions = {};
/** @type {Record<string, object>} The exports of each module that has run. */
const exported = {};
/** @type {string | null} */
let next = "first";
/** @type {Promise<void> | null} */
let loading = null;
let failures = 0;
/** The document of every page but the home page has asked for all the styles already. */
let hasAllStyles = !!document.querySelector('link[href$="/rest.css"]');
let hasAllWords = false;

/** @param {string} path */
const address = (path) => new URL(`../${path}`, import.meta.url).href;

/** @type {Importer} What a static import becomes. */
function use(path) {
  exported[path] ??= definitions[path](use, load);
  return exported[path];
}

/**
 * What `import()` becomes. Unlike it, this tries again after a failure. It is exported for tests
 * and the browser's console, which have no other way to the page's modules.
 * @param {string} path Such as "js/prefs.js".
 */
export async function load(path) {
  while (next && !definitions[path]) {
    loading ??= loadNext().finally(() => {
      loading = null;
    });
    await loading;
  }
  return use(path);
}

async function loadNext() {
  const isLight = next === "first" && !hasAllStyles;
  try {
    /** @type {[Bundle, Record<string, string> | null, unknown]} */
    const [bundle, words] = await Promise.all([
      // A browser may remember that an address failed, and never ask for it again.
      import(address(`bundles/${next}.js${failures ? `?retry=${failures}` : ""}`)),
      hasAllWords ? null : fetchJson(`${isLight ? "bundles/first." : "js/i18n/"}${lang}.json`),
      isLight || hasAllStyles || addStyles(),
    ]);
    Object.assign(definitions, bundle.modules);
    if (words) use("js/i18n/index.js").useCatalogue(words);
    [next, hasAllWords, failures] = [bundle.next, !isLight, 0];
  } catch (error) {
    failures++;
    throw error;
  }
}

/** @param {string} path */
async function fetchJson(path) {
  const response = await fetch(address(path));
  if (!response.ok) throw new Error(`${path} did not load`);
  return response.json();
}

async function addStyles() {
  const link = document.createElement("link");
  await new Promise((onload, reject) => {
    const href = address("bundles/rest.css");
    function onerror() {
      link.remove();
      reject(new Error(`${href} did not load`));
    }
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
  hasAllStyles = true;
}

/** Until the first bundle is here there are no words to explain with, so this only keeps trying. */
async function boot() {
  try {
    await loadNext();
  } catch (error) {
    console.error(error);
    const served = await fetch(import.meta.url, { cache: "no-store" }).catch(() => null);
    // A 404 means that the server was upgraded just after it sent this document.
    const retry = served?.status === 404 ? () => location.reload() : boot;
    setTimeout(retry, Math.min(1000 * failures, LONGEST_RETRY_MS));
    return;
  }
  use("js/main.js").start();
}

if (!("tooOld" in dataset)) boot();
