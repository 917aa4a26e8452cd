import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../released", import.meta.url));

/** The token that the first release's guest has, and each later recording keeps. */
export const GUEST_TOKEN = "00112233445566778899aabbccddeeff";

/** Oldest first. */
export const RELEASES = readdirSync(ROOT)
  .filter((name) => /^\d+$/.test(name))
  .map((name) => ({ number: Number(name), folder: join(ROOT, name) }))
  .sort((a, b) => a.number - b.number);

/** The `storageState` of a release's "guest" or "account", for a page of this server. */
export async function keptBy({ number, folder }, who, server) {
  const read = async (name) => JSON.parse(await readFile(join(folder, name), "utf8"));
  const origin = new URL(server.url).origin;
  if (number > 1) return { origins: [{ origin, ...(await read(`browser-${who}.json`)) }] };
  // The first release had only local storage.
  const kept = Object.entries(await read("browser-storage.json"));
  return { origins: [{ origin, localStorage: kept.map(([name, value]) => ({ name, value })) }] };
}

export const restoreDatabase = ({ folder }, server) => server.restore(join(folder, "sqlite.db"));
