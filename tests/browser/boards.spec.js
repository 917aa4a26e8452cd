import { expect, meet, start, test, wiretap } from "./support/fixtures.js";

test("one click slides a whole run on an oblong board", async ({ visit }) => {
  const tap = wiretap({ board: "1 2 3 4 5/0 6 7 8 9" });
  const { host, guest } = await meet(visit, { prepare: tap.prepare });
  await start(host, guest);
  await host.point("LLLL");
  await host.expectHeadline("You win!");
  expect(tap.sent.find(({ type }) => type === "move")).toMatchObject({ seq: 0, moves: "LLLL" });
});

test("a burst of keys on 16x16 loses no move", async ({ visit }) => {
  const { host, guest } = await meet(visit, { prepare: wiretap({ size: "16x16" }).prepare });
  await start(host, guest);
  await host.wander(60);
  await guest.expectText("60 moves");
  await guest.expectToSee(await host.board());
});

test("during inspection the deal shows and cannot be moved", async ({ visit }) => {
  const board = "1 2 3/4 0 5/7 8 6";
  const { prepare } = wiretap({ board, inspection_ms: 15_000 });
  const { host, guest } = await meet(visit, { prepare });
  for (const player of [host, guest]) await player.button("Ready").click();
  await host.expectPhase("inspection");
  await host.press("L");
  expect(await host.board()).toBe(board);
});

test("an oblong board has square cells, and keeps its numbers if a picture fails", async ({
  visit,
}) => {
  const { page } = await visit("/r/AAAAAAAAA");
  await page.getByText("Room not found").waitFor();
  await page.evaluate(async () => {
    const { BoardView } = await import("/assets/js/board/board-view.js");
    const { solvedBoard } = await import("/assets/js/rules/board.js");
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
