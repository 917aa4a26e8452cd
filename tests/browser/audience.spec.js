import { expect, test, wiretap } from "./support/fixtures.js";
import { socketRace, socketRoom, startSockets } from "./support/socket-player.js";

const board = "1 2 3/0 5 6/4 7 8";

test("a batch of moves shows one by one, in order", async ({ visit, server }) => {
  const { code } = await socketRace(server, { board });
  const tap = wiretap();
  async function prepare(page) {
    await page.clock.install();
    await tap.prepare(page);
  }
  const fan = await visit(`/r/${code}/watch`, { prepare });
  await fan.expectToSee(board, board);
  // The page's clock stands still and goes on by hand, so a slow machine skips no frame.
  await fan.page.clock.pauseAt(Date.now() + 60_000);
  const at = [0, 60, 120].map((ms) => 3_600_000 + ms);
  tap.tell({ type: "moved", round: 1, seat: 0, seq: 0, moves: "ULL", at });
  const seen = new Set();
  const nextFrame = async () => {
    await fan.page.clock.runFor(20);
    return seen.add((await fan.otherBoards())[0]).size;
  };
  await expect.poll(nextFrame, { intervals: [0] }).toBe(4);
  expect([...seen].map((text) => text.slice(6))).toEqual([
    "0 5 6/4 7 8",
    "4 5 6/0 7 8",
    "4 5 6/7 0 8",
    "4 5 6/7 8 0",
  ]);
});

test("/watch turns pages, and falls back when the last one empties", async ({ visit, server }) => {
  const open = () => socketRoom(server, { count: 1, listed: true });
  const rooms = await Promise.all(Array.from({ length: 13 }, open));
  const fan = await visit("/watch");
  const cards = fan.page.locator(".live-card");
  await expect(cards).toHaveCount(12);
  await fan.button("Next").click();
  await fan.expectText("Page 2 of 2");
  await expect(cards).toHaveCount(1);
  await rooms[0].racers[0].leave();
  await expect(cards).toHaveCount(12);
  await expect(fan.button("Next")).toBeHidden();
});

test("the overlay waits for its room, and reconnects by itself", async ({ visit, server }) => {
  const { code, racers } = await socketRace(server, { board });
  const tap = wiretap();
  // A code cannot be chosen, so the room is hidden from the first request.
  tap.meddle = (message) => {
    if (message.type !== "watch") return;
    message.room = "ZZZZZZ";
    tap.meddle = () => {};
  };
  const stream = await visit(`/r/${code}/overlay`, { prepare: tap.prepare });
  await stream.expectText("Waiting for the race");
  await stream.expectToSee(board, board);
  await tap.cut();
  await racers[0].play("UL");
  tap.mend();
  await stream.expectToSee(racers[0].board(), board);
});

test("a seat that sits a race out gets the spectator's screen", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { board, capacity: 3 });
  const idler = await visit(`/r/${code}`);
  await expect(idler.button("Ready")).toBeVisible();
  for (const racer of racers) racer.ready();
  await expect.poll(() => racers[0].room.seats.filter(({ ready }) => ready)).toHaveLength(2);
  racers[0].send({ type: "start" });
  await racers[0].play("U");
  await expect(idler.page.locator(".stage")).toHaveAttribute("data-role", "spectator");
  await expect(idler.page.locator(".hud-label")).toContainText("Sitting out");
  await expect(idler.ownBoard).toBeHidden();
  await idler.expectToSee(racers[0].board(), board);
  await expect(idler.page.locator(".lane")).toHaveCount(2);
});

test("among fifteen rivals a phone shows the front runners", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { board, count: 15, capacity: 16 });
  const ada = await visit(`/r/${code}`, { viewport: { width: 1000, height: 680 } });
  await expect(ada.button("Ready")).toBeInViewport({ ratio: 0.99 });
  await ada.page.setViewportSize({ width: 360, height: 640 });
  await expect(ada.button("Ready")).toBeInViewport({ ratio: 0.99 });
  await ada.button("Ready").click();
  await startSockets(racers);
  await racers[14].play("UL");
  const gallery = ada.page.locator(".gallery");
  await expect(gallery).toContainText("Racer 14");
  await expect(gallery).toHaveAttribute("data-note", /^\d of 15 rivals$/);
  const corner = await ada.button("React").boundingBox();
  const first = await gallery.locator(".board").first().boundingBox();
  expect(first.width).toBeGreaterThan(48);
  expect(first.y).toBeGreaterThanOrEqual(corner.y + corner.height);
});
