// Checks that the server at a URL gives its page, runs a race and stores it. Prints the race's id.
import assert from "node:assert/strict";
import { socketRoom, startSockets } from "./browser/support/socket-player.js";

const server = { url: process.argv[2] };

async function get(path) {
  const response = await fetch(new URL(path, server.url));
  assert.equal(response.status, 200, `${path} is served`);
  return response.text();
}

const page = await get("./");
const assets = [...page.matchAll(/(?:src|href)="(assets\/[^"]+)"/g)].map(([, path]) => path);
assert.ok(assets.length > 0, "the page names its scripts and styles");
for (const path of assets) await get(path);

const { racers } = await socketRoom(server);
await startSockets(racers);
for (const racer of racers) await racer.solve();
const id = await racers[0].storedRace();
assert.equal(JSON.parse(await get(`api/races/${id}`)).standings.length, 2);
for (const racer of racers) racer.close();
console.log(id);
