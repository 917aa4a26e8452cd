import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { WebSocket } from "ws";
import { clicking, pressing } from "./actions.js";
import { startProcess } from "./process.js";

const PREFERENCES = {
  // It spoils whatever a page reads back from a canvas.
  "privacy.resistFingerprinting": true,
  // Under automation Firefox turns off its updates and telemetry. With no DNS, nothing else gets out.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.trr.mode": 5,
};

/** Gives a function that sends a WebDriver BiDi command, and waits for its result. */
async function connect(url) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  // Ending the browser resets the connection.
  socket.on("error", () => {});
  const waiting = [];
  socket.on("message", (text) => {
    const answer = JSON.parse(text);
    waiting[answer.id]?.(answer);
  });
  return async (method, params) => {
    const answer = await new Promise((resolve) => {
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }));
    });
    if (answer.error) throw new Error(`${method}: ${answer.error}: ${answer.message}`);
    return answer.result;
  };
}

/** @type {import("./index.js").Launch} */
export async function launchFirefox({ home, onStop }) {
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});`,
  );
  await writeFile(join(home, "user.js"), lines.join("\n"));
  const firefox = await startProcess(
    process.env.FIREFOX || "firefox-esr",
    ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"],
    { HOME: home, MOZ_CRASHREPORTER_DISABLE: "1" },
  );
  onStop(firefox.stop);
  const send = await connect(`${await firefox.waitFor(/BiDi listening on (\S+)/)}/session`);
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  const act = (actions) => send("input.performActions", { context, actions });

  return {
    open: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(code) {
      const expression = `JSON.stringify((${code})() ?? null)`;
      const answer = await send("script.evaluate", {
        expression,
        target: { context },
        awaitPromise: false,
      });
      if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.text);
      return JSON.parse(answer.result.value);
    },
    click: (point) => act(clicking(point)),
    press: (moves) => act(pressing(moves)),
    screenshot: async () => (await send("browsingContext.captureScreenshot", { context })).data,
  };
}
