import { expect, test } from "./support/fixtures.js";

const status = ({ page }) => page.locator(".practice-status");
const moves = ({ page }) => page.locator('.practice dt:text-is("Moves") + dd');
const dialog = ({ page }) => page.getByRole("dialog");
const howToSolve = ({ page }) => page.getByRole("link", { name: "How to solve" }).click();

test("a solve, its hint and its photo outlast a link, Back and a reload", async ({ visit }) => {
  const ada = await visit("/practice?size=3x2&mode=marathon:2");
  const { page } = ada;
  await ada.button("Puzzle").click();
  const buffer = await page.screenshot();
  await page.getByLabel("Your photo").setInputFiles({ name: "a.png", mimeType: "", buffer });
  await expect(ada.ownBoard).toHaveAttribute("data-picture", "shown");
  await ada.button("Done").click();
  await ada.button("Start").click();
  const first = await ada.solution();
  await ada.press(first);
  await ada.button("Hint").click();
  await ada.expectText("A hinted solve sets no best");
  await ada.wander(1);
  const board = await ada.board();

  async function expectResumed() {
    await expect(status(ada)).toHaveText("Board 2 of 2 · Hinted: no best, no average");
    await expect(moves(ada)).toHaveText(`${first.length + 1}`);
    await expect(ada.ownBoard).toHaveAttribute("data-picture", "shown");
    expect(await ada.board()).toBe(board);
  }
  await howToSolve(ada);
  await ada.expectText("Start with 1");
  await page.goBack();
  await expectResumed();
  await ada.wander(2);
  await page.reload();
  await expect(moves(ada)).toHaveText(`${first.length + 3}`);
  await expect(ada.ownBoard).toHaveAttribute("data-picture", "shown");

  await ada.press(await ada.solution());
  await expect(status(ada)).toHaveText("Solved! Hinted, so not counted.");
  await page.reload();
  await expect(ada.button("Start")).toBeVisible();
});

test("the clock runs on while away, and a link asks before it ends a solve", async ({ visit }) => {
  const ada = await visit("/practice?size=5x5");
  const { page } = ada;
  await ada.button("Start").click();
  await ada.wander(1);
  const board = await ada.board();
  await howToSolve(ada);
  const easy = page.getByRole("link", { name: "Try an easy one" });
  await expect(easy).toBeVisible();
  await page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 600_000;
  });
  await easy.click();
  await ada.button("Go on with my solve").click();
  await expect(status(ada)).toHaveText("Resumed. The clock ran on.");
  await expect(page.getByRole("timer")).toHaveText(/^1\d:/);
  expect(await ada.board()).toBe(board);

  await howToSolve(ada);
  await easy.click();
  await ada.button("Open the other puzzle").click();
  await ada.expectText("3×3 · Gentle");
  const later = await visit("/practice", { tabOf: ada });
  await later.expectText("3×3 · Gentle");
  await expect(later.ownBoard).toHaveAttribute("data-picture", "shown");
});

test("a value that cannot be used is named, with its limit", async ({ visit, server }) => {
  const ada = await visit("/practice?size=20x20&mode=marathon:500&shuffle=walk:7");
  await expect(dialog(ada)).toContainText(/“20x20”.* 2 to 16 .*“marathon:500”.* 2 to 100 /);
  await expect(dialog(ada)).toContainText("4×4 · Walk of 7");
  await ada.button("OK").click();

  await ada.button("Puzzle").click();
  await ada.button("Marathon").click();
  const boards = ada.page.getByLabel("Boards in a row");
  await boards.fill("500");
  await ada.button("Done").click();
  await expect(boards).toBeFocused();
  await expect(ada.page.getByText("too many. Type a whole number from 2 to 100")).toBeInViewport();
  await boards.fill("100");
  await ada.button("Done").click();
  await expect(dialog(ada)).toHaveCount(0);
  await ada.expectText("Marathon of 100");

  await ada.page.goto(new URL("leaderboard?size=20x20", server.url).href);
  await ada.expectText("Each side must be from 3 to 16");
});
