import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, defineConfig } from "@playwright/test";

/** The system's own browser. The headless shell has no windows to build, and takes half the time. */
function findChromium() {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM || [...candidates, chromium.executablePath()].find(existsSync);
  if (!found) throw new Error("Chromium was not found. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  testDir: "tests/browser",
  testIgnore: process.env.RECORD_TO ? [] : "recorder.spec.js",
  // Three keep two cores busy, since each spends part of its time waiting.
  workers: 3,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1000, height: 640 },
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-audio-output",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-sync",
        "--in-process-gpu",
        "--no-proxy-server",
        // A name that is not localhost gives the insecure context of a plain-HTTP LAN address.
        "--host-resolver-rules=MAP lan.test 127.0.0.1",
      ],
    },
  },
});
