import { expect, test } from "./support/fixtures.js";
import { socketRoom, startSockets } from "./support/socket-player.js";

/** One page in a race with two sockets. */
async function raceOfThree(visit, server, options) {
  const settings = { count: 2, capacity: 3, board: "1 2 3/0 5 6/4 7 8" };
  const { code, racers } = await socketRoom(server, settings);
  const player = await visit(`/r/${code}`, options);
  await player.button("Ready").click();
  await startSockets(racers);
  await player.expectPhase("racing");
  return { player, rival: racers[0] };
}

test("a rival's merged moves are shown one by one, and the racer's own at once", async ({
  visit,
  server,
}) => {
  const prepare = (page) => page.clock.install();
  const { player, rival } = await raceOfThree(visit, server, { prepare });
  const { page } = player;
  const atHome = (board) => page.locator(`${board} .tile.at-home`);
  const rivals = atHome(".gallery .seat:first-child");
  await expect(rivals).toHaveCount(5);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 300));
  // With its clock stopped the page draws nothing, so only this tells that the moves have come.
  await page.evaluate(() => {
    const parse = JSON.parse;
    JSON.parse = (text) => {
      window.hasMoved ||= text.includes('"moved"');
      return parse(text);
    };
  });

  // Each move takes one more tile home.
  await expect.poll(() => performance.now() - rival.room.goAt).toBeGreaterThan(100);
  const at = Math.floor(performance.now() - rival.room.goAt);
  rival.send({ type: "move", round: rival.room.round, seq: 0, moves: "UL", at: [at - 40, at] });
  await expect.poll(() => page.evaluate(() => window.hasMoved)).toBe(true);
  await page.keyboard.press("ArrowUp");
  await expect(atHome(".own")).toHaveCount(6);
  const seen = new Set([await rivals.count()]);
  for (let frame = 0; frame < 6; frame++) {
    await page.clock.runFor(16);
    seen.add(await rivals.count());
  }
  expect([...seen]).toEqual([5, 6, 7]);
});

test("a frame of a race does not style the whole page again", async ({
  visit,
  server,
  browser,
}) => {
  const { player, rival } = await raceOfThree(visit, server);
  await browser.startTracing(player.page, { categories: ["devtools.timeline"] });
  await rival.play("U");
  await expect(player.page.locator(".gallery .seat:first-child .at-home")).toHaveCount(6);
  await player.page.evaluate(async () => {
    for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
  });
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const counts = traceEvents
    .filter(({ name }) => name === "UpdateLayoutTree")
    .map(({ args }) => args.elementCount);
  expect(counts).not.toEqual([]);
  // The page has some 200 elements.
  expect(counts.filter((count) => count > 100)).toEqual([]);
});
