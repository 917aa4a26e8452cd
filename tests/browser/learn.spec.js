import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";

test("a lesson plays its moves, or steps through them, and leads on to practice", async ({
  visit,
}) => {
  const marathon = () => localStorage.setItem("tilerace.practice.plan", '{"mode":"marathon:3"}');
  const prepare = (page) => page.addInitScript(marathon);
  const { page } = await visit("/learn", { prepare, viewport: { width: 360, height: 640 } });
  const trick = page.getByRole("region", { name: "Turn them in" });
  await trick.getByRole("button", { name: "Show me" }).click();
  await expect(trick.getByRole("img")).toHaveAccessibleName(/Row 1: 1, 2, 3\./);
  await trick.getByRole("button", { name: "Start over" }).click();
  await expect(trick.getByRole("img")).toHaveAccessibleName(/Row 1: 1, gap, 2\./);

  const last = page.getByRole("region", { name: "Spin the last three" });
  await last.getByRole("button", { name: "One move" }).click({ clickCount: 6 });
  await expect(last.getByRole("img")).toHaveAttribute("data-state", "solved");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Try an easy one" }).click();
  await expect(page.locator(".board.playable")).toHaveAttribute("data-picture", "shown");
  await expect(page.getByText("Marathon")).toBeHidden();
  await expect(page.getByRole("button", { name: "Numbers", pressed: true })).toBeVisible();
});
