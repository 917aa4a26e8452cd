import { expect, test, wiretap } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";

test("one click slides a whole run on an oblong board", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board: "1 2 3 4 5/0 6 7 8 9" }, { tap });
  await player.point("LLLL");
  await player.expectHeadline("You win!");
  expect(tap.sent.find(({ type }) => type === "move")).toMatchObject({ seq: 0, moves: "LLLL" });
});

test("a rival's burst on 16x16 is drawn whole", async ({ race }) => {
  const { player, rival } = await race({ size: "16x16", shuffle: "walk:200" });
  // A walk leaves the gap in its corner.
  await rival.play("RRRRDDDLLLUU".repeat(5));
  await player.expectText("60 moves");
  await player.expectToSee(rival.board());
});

test("in a detour a lane keeps the best so far, and its trail follows each move", async ({
  race,
}) => {
  const { player } = await race({ board: "1 2 3 4 5/0 6 7 8 9" });
  const lane = player.page.locator(".own-lane");
  const shares = () =>
    lane.locator(".lane-rail").evaluate((rail) => {
      const share = (part) => Math.round((20 * part.clientWidth) / rail.clientWidth) * 5;
      return [...rail.children].map(share);
    });
  await player.press("LLLRR");
  await expect.poll(shares).toEqual([25, 75]);
  await player.press("L");
  await expect.poll(shares).toEqual([50, 75]);
  await expect(lane).toContainText("75%");
});

test("during inspection the deal shows and cannot be moved", async ({ visit, server }) => {
  const board = "1 2 3/4 0 5/7 8 6";
  const { code, racers } = await socketRoom(server, { board, count: 1, inspection_ms: 15_000 });
  const player = await visit(`/r/${code}`);
  await player.button("Ready").click();
  racers[0].ready();
  await player.expectPhase("inspection");
  await player.press("L");
  expect(await player.board()).toBe(board);
});

test("an oblong board has square cells, and keeps its numbers if a picture fails", async ({
  visit,
}) => {
  const { page } = await visit("/r/AAAAAAAAA");
  await page.getByText("Room not found").waitFor();
  await page.evaluate(async () => {
    const { BoardView } = await loadModule("js/board/board-view.js");
    const { solvedBoard } = await loadModule("js/rules/board.js");
    const view = new BoardView("Oblong");
    view.show(solvedBoard({ width: 16, height: 2 }));
    view.setPicture(URL.createObjectURL(new Blob(["not a picture"])));
    document.querySelector("main").replaceChildren(view.element);
  });
  await expect(page.locator(".board")).toHaveAttribute("data-picture", "failed");
  await expect(page.locator(".tile-face").first()).not.toHaveCSS("font-size", "0px");
  const { width, height } = await page.locator(".tile").first().boundingBox();
  expect(width).toBeCloseTo(height, 1);
});
