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
export async function startServer({ countdown = "300ms", port = 0 } = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), "tilerace-"));
  const flags = ["--listen", `127.0.0.1:${port}`, "--data-dir", dataDir, "--countdown", countdown];
  const child = spawn(BINARY, ["serve", ...flags]);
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
    port: new URL(url).port,
    async stop(signal = "SIGKILL") {
      child.kill(signal);
      await exited;
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
