// Loads pages through a proxy that delays every packet. The round trips are the time that the delay
// adds, divided by the delay, so the machine's speed drops out.
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { startServer } from "../browser/support/server.js";
import { SocketPlayer } from "../browser/support/socket-player.js";

const ROUND_TRIP_MS = 500;
const REPEATS = 3;

/** A new connection costs one round trip more, for TCP's handshake. */
async function delayingProxy(port, roundTripMs) {
  function relay(from, to, notBefore) {
    let sent = Promise.resolve();
    const later = (act) => {
      const dueAt = Math.max(performance.now(), notBefore) + roundTripMs / 2;
      const wait = () => new Promise((resolve) => setTimeout(resolve, dueAt - performance.now()));
      sent = sent.then(wait).then(act);
    };
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("close", () => later(() => to.destroy()));
    from.on("error", () => {});
  }
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    relay(client, server, performance.now() + roundTripMs);
    relay(server, client, 0);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return proxy.address().port;
}

/** Runs in the page. */
function noteWhenShown(selector) {
  new MutationObserver(() => {
    if (document.querySelector(selector)) window.shownAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

/** The times of a first visit and of a return, each on new connections. */
async function visitTwice({ path, selector }, roundTripMs) {
  const port = await delayingProxy(server.port, roundTripMs);
  const profile = await mkdtemp(join(tmpdir(), "tilerace-profile-"));
  const [times, address] = [[], await path()];
  while (times.length < 2) {
    // The browser is closed between the visits, and keeps only what it has written to disk.
    const browser = await chromium.launchPersistentContext(profile, config.use.launchOptions);
    const page = await browser.newPage();
    await page.addInitScript(noteWhenShown, selector);
    // Plain HTTP on a name that is not localhost: HTTP/1.1, and no service worker.
    await page.goto(`http://lan.test:${port}/${address}`, { waitUntil: "commit" });
    const shownAt = await page.waitForFunction(() => window.shownAt, null, { timeout: 120_000 });
    times.push(await shownAt.jsonValue());
    await browser.close();
  }
  await rm(profile, { recursive: true });
  return times;
}

const server = await startServer();
const newRoom = async () => `r/${await (await SocketPlayer.connect(server, "Ada")).create()}`;
const PAGES = {
  "The home page's board": { path: () => "", selector: ".board.playable" },
  "An invitation's lobby": { path: newRoom, selector: ".room[data-phase]" },
  "Practice's board": { path: () => "practice", selector: "main .board" },
};

try {
  console.info("| Round trips until | First visit | Return |\n|---|---|---|");
  for (const [name, page] of Object.entries(PAGES)) {
    const runs = [];
    while (runs.length < REPEATS) {
      const [near, far] = [await visitTwice(page, 0), await visitTwice(page, ROUND_TRIP_MS)];
      runs.push(far.map((time, visit) => (time - near[visit]) / ROUND_TRIP_MS));
    }
    const median = (visit) => runs.map((run) => run[visit]).sort((a, b) => a - b)[REPEATS >> 1];
    console.info(`| ${name} | ${median(0).toFixed(1)} | ${median(1).toFixed(1)} |`);
  }
} finally {
  await server.stop();
}
