import { test as base, expect } from "@playwright/test";
import { Player } from "./player.js";
import { startServer } from "./server.js";

export { expect };

export const test = base.extend({
  countdown: ["300ms", { option: true }],

  /** More flags for `tilerace serve`, as one string. */
  flags: ["", { option: true }],

  /** Console errors that a test causes on purpose. Any other one fails it. */
  expectedErrors: [null, { option: true }],

  server: async ({ countdown, flags }, use) => {
    const server = await startServer({ countdown, flags: flags.split(" ").filter(Boolean) });
    await use(server);
    await server.stop();
  },

  /** Opens a page in a browser of its own, or in another tab of the browser of `tabOf`. */
  visit: async ({ browser, server, expectedErrors }, use) => {
    const contexts = new Set();
    const errors = [];
    await use(async (path = "/", { tabOf, prepare, ...options } = {}) => {
      const context = tabOf?.page.context() ?? (await browser.newContext(options));
      contexts.add(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.stack || error.message));
      page.on("console", (message) => {
        if (message.type() === "error") errors.push(message.text());
      });
      await prepare?.(page);
      await page.goto(new URL(path, server.url).href);
      return new Player(page);
    });
    for (const context of contexts) await context.close();
    expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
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

/** A race on a known board, whose host's page has the given options. */
export async function raceOn(visit, board, { prepare, ...options } = {}) {
  const tap = wiretap({ board });
  async function prepareBoth(page) {
    await prepare?.(page);
    await tap.prepare(page);
  }
  const { host, guest, link } = await meet(visit, { ...options, prepare: prepareBoth });
  await start(host, guest);
  return { host, guest, link, tap };
}

/**
 * Stands between a page and its socket, to record what the page sends and to cut the line.
 * `roomSettings` are added to its `create`, for rooms that the page has no controls to make.
 */
export function wiretap(roomSettings = {}) {
  let ends = [];
  let down = false;
  const tap = {
    sent: [],
    /** Messages from the page for which this is true never reach the server. */
    loses: () => false,
    /** May change a message from the page on its way, or answer it in the server's place. */
    meddle: (_message, _answer) => {},
    prepare: (page) =>
      page.routeWebSocket(/\/ws$/, (client) => {
        if (down) return client.close();
        const server = client.connectToServer();
        ends = [client, server];
        client.onMessage((text) => {
          const message = JSON.parse(text);
          tap.sent.push(message);
          if (message.type === "create") Object.assign(message, roomSettings);
          tap.meddle(message, (answer) => client.send(JSON.stringify(answer)));
          if (!tap.loses(message)) server.send(JSON.stringify(message));
        });
      }),
    async cut() {
      down = true;
      for (const end of ends) await end.close();
    },
    mend() {
      down = false;
    },
  };
  return tap;
}
