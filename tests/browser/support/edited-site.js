import { appendFile, cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "./fixtures.js";

const PUBLIC = new URL("../../../web/public", import.meta.url);

/** Its server serves `webDir`, a copy of `web/public` that the test may edit. Only a debug build can. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  webDir: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "tilerace-web-"));
    await cp(PUBLIC, folder, { recursive: true });
    await use(folder);
    await rm(folder, { recursive: true });
  },

  /** Restarts the server with a new build, whose pages have `window.isUpgraded`. */
  upgrade: async ({ server, webDir }, use) => {
    await use(async () => {
      await server.kill();
      await appendFile(join(webDir, "js/early.js"), "window.isUpgraded = true;\n");
      await server.restart();
    });
  },
});

/** False while the page is between two documents. */
export const isUpgraded = ({ page }) => page.evaluate(() => !!window.isUpgraded).catch(() => false);
