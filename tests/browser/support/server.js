import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY =
  process.env.TILERACE_BIN ??
  fileURLToPath(new URL("../../../target/debug/tilerace", import.meta.url));

/** Starts the real server with an empty data folder, on a free port unless one is given. */
export async function startServer({ countdown = "300ms", port = 0, flags = [] } = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), "tilerace-"));
  const common = ["--data-dir", dataDir, "--countdown", countdown, ...flags];
  let running = await launch(port, common);
  const { url } = running;
  const boundPort = new URL(url).port;

  return {
    url,
    port: boundPort,
    /** Ends the process, and keeps its data for `restart`. */
    kill: (signal = "SIGKILL") => running.end(signal),
    /** Starts again on the same port and data folder, after a `kill -9` if it is still running. */
    async restart() {
      await running.end("SIGKILL");
      running = await launch(boundPort, common);
    },
    async stop(signal = "SIGKILL") {
      await running.end(signal);
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

async function launch(port, flags) {
  const child = spawn(BINARY, ["serve", "--listen", `127.0.0.1:${port}`, ...flags]);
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
