// Playwright drives only its own builds of Firefox and WebKit, so the system's are driven by WebDriver.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "../fixtures.js";
import { launchFirefox } from "./firefox.js";
import { launchWebKit } from "./webkit.js";

/**
 * @typedef {object} Tab The little that a race needs of a browser.
 * @property {(url: string) => Promise<unknown>} open
 * @property {(code: () => unknown) => Promise<any>} evaluate Runs a function in the page.
 * @property {(point: { x: number, y: number }) => Promise<unknown>} click
 * @property {(moves: string) => Promise<unknown>} press Plays moves with the arrow keys.
 * @property {() => Promise<string>} screenshot A PNG of the viewport, in base64.
 */

/**
 * @callback Launch
 * @param {{ home: string, onStop: (stop: () => unknown) => void, visit: Function }} tools `home` is
 *   an empty folder for the browser's files.
 * @returns {Promise<Tab>}
 */

/** @type {Launch} */
async function launchChromium({ visit }) {
  const player = await visit("about:blank");
  const { page } = player;
  return {
    open: (url) => page.goto(url),
    evaluate: (code) => page.evaluate(code),
    click: ({ x, y }) => page.mouse.click(x, y),
    press: (moves) => player.press(moves),
    screenshot: async () => (await page.screenshot()).toString("base64"),
  };
}

export const ENGINES = { Chromium: launchChromium, Firefox: launchFirefox, WebKit: launchWebKit };

export const test = base.extend({
  /** Starts one of `ENGINES` for the length of the test, and gives its tab. */
  launch: async ({ visit }, use) => {
    const home = await mkdtemp(join(tmpdir(), "tilerace-"));
    const stops = [];
    await use((engine) => ENGINES[engine]({ home, visit, onStop: (stop) => stops.unshift(stop) }));
    for (const stop of stops) await stop();
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  },
});
