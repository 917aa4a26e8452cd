import { test as base, expect } from "@playwright/test";
import { Player } from "./player.js";
import { startServer } from "./server.js";
import { fillSeats, socketRoom, startSockets } from "./socket-player.js";
import { wiretap } from "./wiretap.js";

export { expect, wiretap };

/** What a page logs while its server is away. */
export const SERVER_AWAY = /WebSocket connection to .* failed|net::ERR_/;

/** Runs in the page, and gives it `loadModule("js/prefs.js")`. */
function exposeModules() {
  window.loadModule = async (path) =>
    (await import(document.querySelector("script[type=module]").src)).load(path);
}

export const test = base.extend({
  countdown: ["300ms", { option: true }],

  /** More flags for `tilerace serve`, as one string. */
  flags: ["", { option: true }],

  /** Console errors that a test causes on purpose. Any other one fails it. */
  expectedErrors: [null, { option: true }],

  /** A folder to serve in place of `web/public`. See `edited-site.js`. */
  webDir: [undefined, { option: true }],

  server: async ({ countdown, flags, webDir }, use) => {
    const words = flags.split(" ").filter(Boolean);
    const server = await startServer({ countdown, flags: words, webDir });
    await use(server);
    await server.stop();
  },

  /** Opens a page in a browser of its own, or in another tab of the browser of `tabOf`. */
  visit: async ({ browser, server, expectedErrors }, use) => {
    const contexts = new Set();
    const errors = [];
    await use(async (path = "/", { tabOf, prepare, ...options } = {}) => {
      // A service worker would hide the page's requests from `page.route`.
      const settings = { serviceWorkers: "block", ...options };
      const context = tabOf?.page.context() ?? (await browser.newContext(settings));
      contexts.add(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.stack || error.message));
      page.on("console", (message) => {
        if (message.type() === "error") errors.push(message.text());
      });
      await page.addInitScript(exposeModules);
      await prepare?.(page);
      await page.goto(new URL(path, server.url).href);
      return new Player(page);
    });
    for (const context of contexts) await context.close();
    expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
  },

  /**
   * Starts a race between one page and a socket, at a third of the cost of two pages. `settings`
   * are the room's, and `options` the page's. A `tap` listens in on the page.
   */
  race: async ({ visit, server }, use) => {
    await use(async (settings, { tap, prepare, ...options } = {}) => {
      const { code, racers } = await socketRoom(server, { count: 1, ...settings });
      async function prepareBoth(page) {
        await tap?.prepare(page);
        await prepare?.(page);
      }
      const link = new URL(`r/${code}`, server.url).href;
      const player = await visit(link, { ...options, prepare: prepareBoth });
      await player.button("Ready").click();
      await startSockets(racers);
      await player.expectPhase("racing");
      return { player, rival: racers[0], link };
    });
  },
});

/** Two players in a private 3x3 room, neither of them ready. */
export async function meet(visit, hostOptions) {
  const host = await visit("/", hostOptions);
  const link = await host.invite();
  const guest = await visit(link);
  await expect(guest.button("Ready")).toBeVisible();
  return { host, guest, link };
}

/** Readies everyone, and waits for the deal. */
export async function start(...players) {
  for (const player of players) await player.button("Ready").click();
  for (const player of players) await player.expectPhase("racing");
}

export const codeOf = (link) => link.split("/").pop();

/** From the home page into a 3x3 race, as the host of a room that a socket joins. */
export async function startAgainstSocket(host, server) {
  const link = await host.invite();
  const [rival] = await fillSeats(server, codeOf(link), 1);
  rival.ready();
  await start(host);
  return { link, rival };
}
