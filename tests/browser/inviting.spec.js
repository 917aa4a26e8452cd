import { expect, meet, test } from "./support/fixtures.js";

test("a localhost link comes with a warning and the cure", async ({ visit }) => {
  const host = await visit("/", { permissions: ["clipboard-read", "clipboard-write"] });
  const link = await host.invite();
  await host.expectText("A friend cannot open this link");
  await host.expectText("--listen 0.0.0.0:8080");
  await host.button("Copy").click();
  await expect.poll(() => host.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
});

test("on a plain-HTTP network address the link has no warning, and copies", async ({
  visit,
  server,
}) => {
  const host = await visit(`http://lan.test:${server.port}/`);
  expect(await host.page.evaluate(() => isSecureContext)).toBe(false);
  const link = await host.invite();
  await expect(host.page.locator(".warning")).toHaveCount(0);
  await host.button("Copy").click();
  await host.nameField.focus();
  await host.page.keyboard.press("ControlOrMeta+v");
  await expect(host.nameField).toHaveValue(link);
});

test("a full room is watched, until a seat comes free", async ({ visit }) => {
  const { guest, link } = await meet(visit);
  const third = await visit(link.toLowerCase());
  await third.expectText("Every seat is taken");
  await guest.page.getByRole("link", { name: "Tilerace home" }).click();
  await expect(third.button("Ready")).toBeVisible();
});

test("a link to no room says so, and leads home", async ({ visit }) => {
  const lost = await visit("/r/AAAAAAAAA");
  await lost.expectText("Room not found");
  await lost.page.getByRole("link", { name: "Back to the start" }).click();
  await expect(lost.button("Race")).toBeVisible();
});

test.describe("an unknown address", () => {
  test.use({ expectedErrors: /status of 404/ });

  test("gets a page of its own", async ({ visit }) => {
    const lost = await visit("/no/such/page");
    await lost.expectText("Page not found");
  });
});
