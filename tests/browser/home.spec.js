import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { SocketPlayer } from "./support/socket-player.js";

test("the first board is played by touch, with no race", async ({ visit }) => {
  const ada = await visit("/", { hasTouch: true, viewport: { width: 360, height: 640 } });
  await ada.button("3×3").tap();
  const moves = await ada.solution();
  await ada.point(moves, { touch: true });
  await ada.expectText(new RegExp(`Solved in .*, ${moves.length} moves`));
});

test("keys at the edge, or in a text field, move no tile", async ({ visit }) => {
  const ada = await visit();
  const board = await ada.board();
  await ada.press("LU");
  await ada.nameField.click();
  await ada.press("RD");
  expect(await ada.board()).toBe(board);
  await ada.page.keyboard.press("Escape");
  await ada.press("R");
  expect(await ada.board()).not.toBe(board);
});

test("a search survives a reload, and a cancelled one is never paired", async ({ visit }) => {
  const ada = await visit();
  await ada.queue();
  await ada.expectText("Looking for a 3×3 rival");
  await ada.page.reload();
  await ada.expectText("Looking for a 3×3 rival");
  await ada.button("Cancel").click();
  const bo = await visit();
  await bo.queue();
  await bo.expectText("Looking for a 3×3 rival");
  await expect(ada.button("Race")).toBeVisible();
});

test("a player warms up in the queue, and is still paired", async ({ visit, server }) => {
  const ada = await visit();
  await ada.queue();
  await ada.expectText("Warm up while you wait");
  await ada.press(await ada.solution());
  await ada.expectText(/Solved in .* TPS/);
  await expectAccessible(ada.page);
  await (await SocketPlayer.connect(server, "Bo")).queue();
  await ada.expectPhase("racing");
});

test("a link leads to an easy picture puzzle, which a touch starts", async ({ visit }) => {
  const ada = await visit("/", { hasTouch: true, viewport: { width: 360, height: 640 } });
  await expect(ada.ownBoard).toBeVisible();
  await expectAccessible(ada.page);
  await ada.page.getByRole("link", { name: "Picture puzzles" }).tap();
  await ada.expectText("3×3 · Gentle");
  await expect(ada.ownBoard).toHaveAttribute("data-picture", "shown");
  await ada.ownBoard.tap();
  await expect(ada.button("New board")).toBeVisible();
  await ada.point(await ada.solution(), { touch: true });
  await ada.expectText("Solved!");
  await expect(ada.button("Share or delete")).toBeInViewport({ ratio: 1 });
  await ada.page.setViewportSize({ width: 360, height: 800 });
  await expect(ada.page.locator(".practice-last")).toContainText("Share or delete");
  await ada.page.setViewportSize({ width: 360, height: 640 });
  await expect(ada.button("Share or delete")).toBeInViewport({ ratio: 1 });
  await ada.button("Retry").tap();
  await expect(ada.button("History")).toBeInViewport({ ratio: 1 });
});
