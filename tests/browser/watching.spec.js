import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { socketRace, startSockets } from "./support/socket-player.js";

const board = "1 2 3/0 5 6/4 7 8";

const race = (server, settings) => socketRace(server, { board, ...settings });

test("home and /watch list a live race, and never an unlisted one", async ({ visit, server }) => {
  const secret = await race(server, { host: "Secret" });
  const { page } = await visit("/");
  await expect(page.getByText("Nobody is racing")).toBeVisible();
  const { racers } = await race(server, { listed: true });
  await expect(page.locator(".live-card")).toHaveText([/Ada/]);
  await page.getByRole("link", { name: "Watch", exact: true }).click();
  const tile = page.locator(".watch .tile").nth(3);
  await expect(tile).not.toHaveClass(/at-home/);
  await racers[0].play("U");
  await expect(tile).toHaveClass(/at-home/);
  expect(await page.content()).not.toContain(secret.code);
  await expectAccessible(page);
});

test("a latecomer sees sixteen boards as they stand, on any screen", async ({ visit, server }) => {
  const { code, racers } = await race(server, { count: 16, first_to: 3 });
  await racers[3].play("UL");
  const fan = await visit(`/r/${code}/watch`);
  await fan.expectToSee(...racers.map((racer) => racer.board()));
  await expect(fan.page.locator(".seat.leads")).toContainText("Racer 3");
  for (const [width, height] of [
    [360, 640],
    [1920, 1080],
  ]) {
    await fan.page.setViewportSize({ width, height });
    await expect(fan.page.locator(".gallery .board").last()).toBeInViewport({ ratio: 0.99 });
    expect(await fan.page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
  }
  await expectAccessible(fan.page);
  await racers[3].play("L");
  await fan.expectToSee(...racers.map((racer) => racer.board()));
});

test("a spectator sees the solve before its result, then the rematch", async ({
  visit,
  server,
}) => {
  const { code, racers } = await race(server, { first_to: 2 });
  const fan = await visit(`/r/${code}/watch`);
  await fan.expectToSee(board, board);
  racers[1].resign();
  await racers[0].solve({ everyMs: 40 });
  await fan.expectPhase("over");
  expect(await fan.otherBoards()).toEqual([racers[0].board(), board]);
  await startSockets(racers);
  await fan.expectToSee(...racers.map((racer) => racer.board()));
  await expect(fan.page.locator(".hud-score")).toHaveText("First to 2 · 1–0");
});

test("the TV moves on after a result", async ({ visit, server }) => {
  const tv = await visit("/tv");
  await tv.expectText("Nothing is live");
  const first = await race(server, { listed: true });
  await tv.expectText("Ada");
  await race(server, { listed: true, host: "Bo" });
  for (const racer of first.racers) await racer.solve();
  await tv.expectText(/wins|dead heat/);
  await tv.expectText(/^Bo$/);
  await expectAccessible(tv.page);
});

test("the overlay is transparent and keeps the code to itself", async ({ visit, server }) => {
  const { code } = await race(server);
  const stream = await visit(`/r/${code}/overlay`, { colorScheme: "dark" });
  const { page } = stream;
  await stream.expectToSee(board, board);
  await expect(page.locator(".masthead")).toBeHidden();
  await expect(page.locator("body")).not.toContainText(code);
  const box = await page.locator(".gallery .board").first().boundingBox();
  const png = (await page.screenshot({ omitBackground: true })).toString("base64");
  const alphas = await page.evaluate(
    async ([png, { x, y }]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      return [pen.getImageData(2, 2, 1, 1), pen.getImageData(x + 40, y + 40, 1, 1)].map(
        ({ data }) => data[3],
      );
    },
    [png, box],
  );
  expect(alphas).toEqual([0, 255]);
  await expectAccessible(page);
});
