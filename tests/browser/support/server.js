import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { freePort } from "./ports.js";

const BINARY =
  process.env.TILERACE_BIN ??
  fileURLToPath(new URL("../../../target/debug/tilerace", import.meta.url));

/** Starts the real server with an empty data folder, on a free port. `webDir` stands in for `web/public`. */
export async function startServer({ countdown = "300ms", flags = [], webDir } = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), "tilerace-"));
  // No seat is lost for the time that a slow machine takes to bring a page back.
  const patience = ["--reconnect-grace", "5m"];
  const common = ["--data-dir", dataDir, "--countdown", countdown, ...patience];
  const port = await freePort();
  let running = await launch(port, [...common, ...flags], webDir);
  const { url } = running;

  return {
    url,
    port,
    /** Runs another command on this server's database. */
    run: (...args) => promisify(execFile)(BINARY, [...args, "--data-dir", dataDir]),
    /** Ends the process, and keeps its data for `restart`. */
    kill: (signal = "SIGKILL") => running.end(signal),
    /** Starts again on the same port and data folder, after a `kill -9` if it is still running. */
    async restart(newFlags = flags) {
      await running.end("SIGKILL");
      running = await launch(port, [...common, ...newFlags], webDir);
    },
    /** Starts again with only what a backup holds. */
    async restore(backup) {
      await running.end("SIGKILL");
      await rm(dataDir, { recursive: true });
      await this.run("restore", backup);
      await this.restart();
    },
    async stop() {
      await running.end("SIGKILL");
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

async function launch(port, flags, webDir) {
  // Starved of CPU by the browsers, a server would otherwise answer `busy`.
  const env = { ...process.env, TILERACE_MAX_LAG: "1h", TILERACE_MAX_STALL: "1h" };
  if (webDir) env.TILERACE_DEBUG_WEB_DIR = webDir;
  const child = spawn(BINARY, ["serve", "--listen", `127.0.0.1:${port}`, ...flags], { env });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });

  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const url = /^Tilerace is ready at (\S+)$/.exec(line)?.[1];
  if (!url) {
    child.kill("SIGKILL");
    throw new Error(`The server did not start: ${line}\n${log}`);
  }
  return {
    url,
    async end(signal) {
      child.kill(signal);
      await exited;
    },
  };
}
