import { expect, meet, start, test } from "./support/fixtures.js";

const MARKUP = "<img src=x onerror=a()>";

test("a name that looks like markup stays text", async ({ visit }) => {
  const { host, guest } = await meet(visit);
  await host.rename(MARKUP);
  await expect(guest.lobby.getByRole("listitem").first()).toContainText(MARKUP);
  await start(host, guest);
  await expect(guest.page.locator(".gallery .seat-name")).toHaveText(MARKUP);
  await guest.resign();
  await host.press(await host.solution());
  await expect(guest.result.getByRole("listitem").first()).toContainText(MARKUP);
  await expect(guest.page.locator("img:not(.qr, .goal img)")).toHaveCount(0);
});

test("a bad name is explained, and a good one is kept on the device", async ({ visit }) => {
  const ada = await visit();
  await ada.nameField.fill("x".repeat(25));
  await ada.nameField.press("Enter");
  await expect(ada.nameField).toHaveAccessibleDescription(/24/);
  await ada.rename("月餅 🥮");

  // A server that has forgotten the token still learns the name.
  await ada.page.evaluate(() => localStorage.setItem("tilerace.identity", '{"token":"forgotten"}'));
  const later = await visit("/", { tabOf: ada });
  await expect(later.nameField).toHaveValue("月餅 🥮");
});
