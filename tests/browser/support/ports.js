import { once } from "node:events";
import { createServer } from "node:net";

const FIRST = 12_000;
const EACH_WORKER = 1000;
let turn = Math.floor(Math.random() * EACH_WORKER);

/**
 * A free port that stays free while its server is away. It is below those that the system hands
 * out, and in a range of this worker's own.
 */
export async function freePort() {
  const first = FIRST + EACH_WORKER * Number(process.env.TEST_PARALLEL_INDEX ?? 0);
  for (let tries = 0; tries < 100; tries++) {
    const port = first + (++turn % EACH_WORKER);
    const probe = createServer().listen(port, "127.0.0.1");
    if (await once(probe, "listening").catch(() => false)) {
      await once(probe.close(), "close");
      return port;
    }
  }
  throw new Error(`No port is free from ${first} on.`);
}
