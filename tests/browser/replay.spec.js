import { parseBoard } from "../../web/public/js/rules/board.js";
import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { SOLVED } from "./support/player.js";
import { SocketPlayer, socketRace, socketRoom, startSockets } from "./support/socket-player.js";

const board = "1 2 3/0 5 6/4 7 8";
/** With reduced motion a replay opens paused. */
const PAUSED = { reducedMotion: "reduce" };

/** The host solves, and then everyone else resigns. */
async function pastRace(server, settings) {
  const { code, racers } = await socketRoom(server, { board, ...settings });
  await startSockets(racers);
  await racers[0].solve({ everyMs: 30 });
  for (const racer of racers.slice(1)) racer.resign();
  return { code, racers, path: `/races/${await racers[0].storedRace()}` };
}

test("a replay plays, steps and scrubs, by button and by key", async ({ visit, server }) => {
  const { code, path } = await pastRace(server);
  const fan = await visit(path, PAUSED);
  const { page } = fan;
  await fan.expectToSee(board, board);
  await page.keyboard.press("ArrowRight");
  await fan.expectToSee("1 2 3/4 5 6/0 7 8", board);
  await fan.button("One move on").click();
  await fan.expectToSee("1 2 3/4 5 6/7 0 8", board);
  await page.getByLabel("Time", { exact: true }).press("ArrowLeft");
  await fan.expectToSee("1 2 3/4 5 6/0 7 8", board);
  await page.keyboard.press("-");
  await expect(page.getByLabel("Speed")).toHaveValue("0.5");
  await page.keyboard.press("Space");
  await fan.expectToSee(SOLVED, board);
  await expect(page.locator(".gallery")).toContainText("Resigned");
  await page.getByLabel("Time", { exact: true }).fill("0");
  await fan.expectToSee(board, board);
  await page.locator(".chart-playhead").hover();
  await page.mouse.down();
  await page.mouse.move(999, 300);
  await page.mouse.up();
  await fan.expectToSee(SOLVED, board);

  await fan.expectText("Only quick matches are rated");
  expect(await page.content()).not.toContain(code);
  await expectAccessible(page);
});

test("the board and a solution can be copied, and the board practised", async ({
  visit,
  server,
}) => {
  const { path } = await pastRace(server, { picture: "fox" });
  const fan = await visit(path, { permissions: ["clipboard-read", "clipboard-write"] });
  const clipboard = () => fan.page.evaluate(() => navigator.clipboard.readText());
  await fan.expectToSee(SOLVED, board);
  await expect(fan.page.locator(".board[data-picture=shown]")).toHaveCount(2);
  await fan.button("Copy moves").click();
  await expect.poll(clipboard).toBe("UL2");
  await fan.button("Copy board").click();
  await expect.poll(clipboard).toBe(board);
  await fan.page.getByRole("link", { name: "Practise this board" }).click();
  await fan.expectBoard(board);
});

test("standings give rating changes, and no link for a deleted player", async ({
  visit,
  server,
}) => {
  const [ada, bo] = await Promise.all(["Ada", "Bo"].map((n) => SocketPlayer.connect(server, n)));
  for (const racer of [ada, bo]) await racer.queue();
  await ada.solve({ everyMs: 30 });
  bo.resign();
  const id = await ada.storedRace();
  const headers = { authorization: `Bearer ${bo.token}`, "content-type": "application/json" };
  const erase = { method: "DELETE", headers, body: "{}" };
  expect((await fetch(new URL("api/account", server.url), erase)).ok).toBe(true);

  const { page } = await visit(`/races/${id}`, PAUSED);
  const standings = page.getByRole("region", { name: "Standings" });
  await expect(standings.getByRole("listitem")).toHaveText([/Ada\d+\? \(\+\d+\)/, /Resigned/]);
  await expect(standings.locator(".standing-who a")).toHaveAttribute(
    "href",
    RegExp(`/players/${ada.id}$`),
  );
});

test("sixteen boards and the controls fit any screen, and one can be enlarged", async ({
  visit,
  server,
}) => {
  const fan = await visit((await pastRace(server, { count: 16 })).path, PAUSED);
  const { page } = fan;
  await expect(page.locator(".gallery .board")).toHaveCount(16);
  for (const [width, height] of [
    [360, 640],
    [640, 360],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    for (const part of [page.locator(".gallery .board").last(), page.getByLabel("Speed")]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  await page.getByLabel("Boards on show").selectOption("Racer 15");
  await fan.expectToSee(board);
  await expect(page.locator(".chart-legend")).toContainText("Racer 15");
});

test("a crowd of tiny tiles is sketched, and an enlarged board is drawn in full", async ({
  visit,
  server,
}) => {
  const settings = { count: 3, size: "16x16", shuffle: "walk:100" };
  const { racers } = await socketRace(server, settings);
  await racers[0].play("RRD");
  const reached = racers[0].board();
  const { tiles } = parseBoard(reached);
  const atHome = tiles.filter((tile, cell) => tile === cell + 1).length;
  for (const racer of racers) racer.resign();
  const phone = { ...PAUSED, viewport: { width: 360, height: 640 } };
  const fan = await visit(`/races/${await racers[0].storedRace()}`, phone);
  await fan.button("To the end").click();
  const squares = async (part) =>
    (await fan.page.locator(part).first().getAttribute("d")).split("M").length - 1;
  await expect.poll(() => squares(".sketch-home")).toBe(atHome);
  expect(await squares(".sketch-away")).toBe(255 - atHome);
  await expect(fan.page.locator(".tile")).toHaveCount(0);
  await fan.page.getByLabel("Boards on show").selectOption("Ada");
  await fan.expectToSee(reached);
});

test.describe("a replay that cannot be had", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("says why, and can be tried again", async ({ visit, server }) => {
    const { path } = await pastRace(server);
    const prepare = (page) => page.route(/api\/races/, (route) => route.abort());
    const fan = await visit("/", { prepare, ...PAUSED });
    await expect(fan.nameField).not.toHaveValue("");
    await fan.page.evaluate((path) => {
      history.pushState(null, "", path);
      dispatchEvent(new PopStateEvent("popstate"));
    }, path);
    await fan.expectText("The server cannot be reached");
    await fan.page.unrouteAll();
    await fan.button("Try again").click();
    await fan.expectToSee(board, board);
    await fan.page.goto(new URL("races/nothing", server.url).href);
    await fan.expectText("Race not found");
  });
});
