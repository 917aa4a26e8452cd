import { expect, test } from "./support/fixtures.js";
import { socketRace } from "./support/socket-player.js";

async function expectToDeal(player, key) {
  const before = await player.board();
  await player.page.keyboard.press(key);
  await expect.poll(() => player.board()).not.toBe(before);
  await expect(player.page.getByRole("dialog")).toHaveCount(0);
}

async function tabTo({ page }, control) {
  while (!(await control.evaluate((element) => element === document.activeElement))) {
    await page.keyboard.press("Tab");
  }
}

test("after a click the keys are the board's, and after Tab the control's", async ({ visit }) => {
  const ada = await visit();
  const { page } = ada;
  const level = page.getByLabel("Bot level");
  await expect(ada.nameField).toBeVisible();
  await level.click();
  await page.keyboard.press("Escape");
  const picked = await level.inputValue();
  await ada.wander(2);
  await ada.press("D");
  await ada.expectText(/^[23] moves$/);
  await expect(level).toHaveValue(picked);
  await page.keyboard.press("Tab");
  await tabTo(ada, level);
  await ada.press("D");
  await expect(level).not.toHaveValue(picked);

  await page.getByRole("banner").getByRole("link", { name: "Practice" }).press("Enter");
  await expect(ada.button("Start")).toBeVisible();
  await expectToDeal(ada, "Enter");
  for (const key of ["Space", "Enter"]) {
    await ada.configure(() => {});
    await expectToDeal(ada, key);
  }

  const board = await ada.board();
  await page.locator("body").dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await tabTo(ada, ada.button("History"));
  await page.keyboard.press("Space");
  await expect(page.getByRole("dialog", { name: "History" })).toBeVisible();
  expect(await ada.board()).toBe(board);
});

test("the focus follows to a new view, from a button that has gone", async ({ visit }) => {
  const ada = await visit();
  const main = ada.page.getByRole("main");
  await expect(ada.nameField).toBeEnabled();
  await ada.button("Challenge a friend").press("Enter");
  await ada.expectText("Set a time on a fresh");
  await expect(main).toBeFocused();
  await expect(main).toHaveCSS("outline-style", "none");
  await ada.page.keyboard.press("Tab");
  await expect(main.locator("a, button").first()).toBeFocused();
});

test("long pages scroll by keyboard", async ({ visit, server }) => {
  const { racers } = await socketRace(server);
  for (const racer of racers) racer.resign();
  const race = await racers[0].storedRace();
  const { page } = await visit("/", { viewport: { width: 667, height: 320 } });
  const ends = {
    learn: "Last two rows: go by columns",
    account: "Your data",
    [`players/${racers[0].id}`]: "Recent races",
    [`races/${race}`]: "Standings",
  };
  for (const [path, name] of Object.entries(ends)) {
    await page.goto(new URL(path, server.url).href);
    const heading = page.getByRole("heading", { name });
    await expect(heading).toBeVisible();
    // A page that is drawn again as the player is welcomed may start over.
    await expect(async () => {
      const before = (await heading.boundingBox()).y;
      await page.keyboard.press("ArrowDown", { delay: 50 });
      expect((await heading.boundingBox()).y, path).toBeLessThan(before);
    }).toPass();
  }
});
