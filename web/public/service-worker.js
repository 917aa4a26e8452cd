// Keeps one build's files, so that the site opens with no network. It stores no page of the
// server's and no API answer.

/** The server fills this in, so a new build is a new worker. */
const BUILD = { id: "", files: [""] };

/** A network that has not answered by now may never do so. */
const NETWORK_TIMEOUT_MS = 4000;
/** What a proxy answers while the server behind it is down. */
const SERVER_DOWN = [502, 503, 504];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const assets = `${scope}assets/${BUILD.id}/`;

// A page gets its document from the network, and so its own build, whichever worker is in charge.
// An open page has all its code already. So a new worker can take over at once.
worker.addEventListener("install", (event) => event.waitUntil(storeBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { url, method, mode } = event.request;
  if (method !== "GET") return;
  if (url.startsWith(assets)) {
    event.respondWith(stored(url).then((file) => file ?? fetch(event.request)));
  } else if (mode === "navigate" && !/^(api\/|assets\/|\w+z$)/.test(url.slice(scope.length))) {
    event.respondWith(openPage(event.request));
  }
});

/** The cache is named by its folder, since other sites may share this origin. */
async function storeBuild() {
  const cache = await caches.open(assets);
  await cache.addAll(BUILD.files.map((path) => assets + path));
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${scope}assets/`) && name !== assets) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} url */
function stored(url) {
  return caches.match(url, { cacheName: assets, ignoreSearch: true, ignoreVary: true });
}

/**
 * The server's page, or else the build's blank document, from which any page can be drawn.
 * @param {Request} request
 */
async function openPage(request) {
  const answer = fetch(request);
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, null));
  const page = await Promise.race([answer.catch(() => null), timeout]);
  if (page && !SERVER_DOWN.includes(page.status)) return page;
  return (await stored(`${assets}index.html`)) ?? answer;
}
