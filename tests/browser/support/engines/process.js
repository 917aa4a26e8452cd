import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts a program in a process group of its own, so that `stop` ends its children too. */
export async function startProcess(command, args, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, detached: true });
  await once(child, "spawn").catch((cause) => {
    throw new Error(`${command} did not start. tests/run installs it.`, { cause });
  });
  const exited = once(child, "exit");
  const outputs = [child.stdout, child.stderr].map((stream) => createInterface(stream));
  const lines = [];
  for (const output of outputs) output.on("line", (line) => lines.push(line));

  return {
    /** Waits for a line of output, and gives the pattern's first group. */
    async waitFor(pattern) {
      const find = () => lines.map((line) => pattern.exec(line)).find(Boolean);
      while (!find()) {
        if (child.exitCode !== null || child.signalCode)
          throw new Error(`${command} ended:\n${lines.join("\n")}`);
        await Promise.race([exited, ...outputs.map((output) => once(output, "line"))]);
      }
      return find()[1];
    },
    async stop(signal = "SIGKILL") {
      if (child.exitCode === null && !child.signalCode) process.kill(-child.pid, signal);
      await exited;
    },
  };
}
