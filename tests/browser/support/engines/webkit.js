import { expect } from "@playwright/test";
import { freePort } from "../ports.js";
import { clicking, pressing } from "./actions.js";
import { startProcess } from "./process.js";

/**
 * WebKitGTK's MiniBrowser, which has no updates or telemetry to turn off.
 * @type {import("./index.js").Launch}
 */
export async function launchWebKit({ home, onStop }) {
  const screen = await startProcess("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1280x900x24",
    "-nolisten",
    "tcp",
  ]);
  // Ended gently, it removes its socket.
  onStop(() => screen.stop("SIGTERM"));
  const port = await freePort();
  const driver = await startProcess("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], {
    DISPLAY: `:${await screen.waitFor(/^(\d+)$/)}`,
    GDK_BACKEND: "x11",
    HOME: home,
    NO_AT_BRIDGE: "1",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    no_proxy: "*",
  });
  onStop(driver.stop);

  async function send(path, body) {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, options);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await expect(() => send("status")).toPass({ intervals: [50] });
  const session = `session/${(await send("session", { capabilities: {} })).sessionId}`;
  const act = (actions) => send(`${session}/actions`, { actions });

  return {
    open: (url) => send(`${session}/url`, { url }),
    evaluate: (code) => send(`${session}/execute/sync`, { script: `return (${code})()`, args: [] }),
    click: (point) => act(clicking(point)),
    press: (moves) => act(pressing(moves)),
    screenshot: () => send(`${session}/screenshot`),
  };
}
