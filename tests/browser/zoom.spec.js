import { expectToFit, LONG_NAMES } from "./support/fit.js";
import { expect, test } from "./support/fixtures.js";
import { socketRace } from "./support/socket-player.js";

/** A window of 1280x800 at 400%. */
const ZOOMED = { viewport: { width: 320, height: 200 }, reducedMotion: "reduce" };

/** The board is large enough to play, and scrolling brings all of it into sight. */
async function expectPlayable(board) {
  await expect.poll(async () => (await board.boundingBox())?.width).toBeGreaterThanOrEqual(145);
  await board.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await expect(board).toBeInViewport({ ratio: 0.99 });
  await expectToFit(board.page(), { ignore: `${LONG_NAMES}, .seat-name` });
}

test("at 400% a racer's board stays in sight while the rest scrolls", async ({ race }) => {
  const { player } = await race({ picture: "fox" }, ZOOMED);
  const { page, ownBoard } = player;
  await expect(ownBoard).toBeInViewport({ ratio: 0.99 });
  await expectPlayable(ownBoard);
  const rivalBoard = page.locator(".gallery .board");
  await rivalBoard.scrollIntoViewIfNeeded();
  await expect(rivalBoard).toBeInViewport({ ratio: 0.99 });
  await expect(ownBoard).toBeInViewport({ ratio: 0.99 });
  await player.point(await player.solution());
  await player.expectHeadline("You win");
});

test("at 400% every other board keeps a playable size", async ({ visit, server }) => {
  const { code, racers } = await socketRace(server);
  const player = await visit("/", ZOOMED);
  const { page } = player;
  const inDialog = page.locator("dialog[open] .board");
  async function check(path) {
    await page.goto(new URL(path, server.url).href);
    await expectPlayable(page.locator("main .board:visible").first());
  }

  await expectPlayable(player.ownBoard);
  await player.configure(() => expectPlayable(inDialog));
  await check("practice?picture=fox");
  await check("learn");
  await check(`r/${code}/watch`);
  await racers[0].solve({ everyMs: 15 });
  racers[1].resign();
  await check(`races/${await racers[0].storedRace()}`);
  await player.button("Play the optimal solution").click();
  await expectPlayable(inDialog);
});
