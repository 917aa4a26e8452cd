import { PHONE } from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { expectToFitEverywhere } from "./support/fit.js";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { scan } from "./support/qr.js";

const CODE = "maçã&7";
const FRAGMENT = `#access=${encodeURIComponent(CODE)}`;

test.use({
  flags: `--access-code ${CODE} --contact-url mailto:head@school.test`,
  expectedErrors: RegExp(`status of 401|${SERVER_AWAY.source}`),
});

async function enter({ page }, code) {
  await page.getByLabel("Access code", { exact: true }).fill(code);
  await page.keyboard.press("Enter");
}

test("the code is asked for once, and leads to the page that was asked for", async ({ visit }) => {
  const ada = await visit("/leaderboard?size=3x3", PHONE);
  await expect(ada.page.getByLabel("Access code")).toBeFocused();
  await expect(ada.page.getByRole("link", { name: "Contact" })).toBeVisible();
  await enter(ada, "guess");
  await expect(ada.page.locator("main").getByRole("alert")).not.toBeEmpty();
  await expectAccessible(ada.page);
  await expectToFitEverywhere(ada.page);

  await enter(ada, CODE);
  await expect(ada.page.getByRole("heading", { name: "Leaderboard" })).toBeVisible();
  await expect(ada.page).toHaveURL(/\/leaderboard\?size=3x3/);
  await expect(ada.nameField).toBeEnabled();
  const tab = await visit("/", { tabOf: ada });
  await expect(tab.nameField).toBeEnabled();
  await expect(tab.page.getByLabel("Access code")).toHaveCount(0);
});

test("a QR code lets its scanner in, unless the host leaves the code out", async ({ visit }) => {
  const urls = [];
  const prepare = (page) => page.on("request", (request) => urls.push(request.url()));
  const host = await visit(`/${FRAGMENT}`, { prepare });
  const link = await host.invite();
  const qr = host.lobby.getByRole("img", { name: /QR/ }).first();
  expect(await scan(qr)).toBe(link + FRAGMENT);

  const guest = await visit(await scan(qr), { prepare });
  await expect(guest.button("Ready")).toBeVisible();
  await expect(guest.page).toHaveURL(link);
  const sent = urls.map((url) => decodeURIComponent(url.split("#")[0]));
  expect(sent.filter((url) => url.includes("ma") && /ç|%C3/.test(url))).toEqual([]);

  await guest.button("Leave").click();
  await host.page.getByRole("checkbox", { name: "Access code in the QR code" }).uncheck();
  await expect.poll(() => scan(qr)).toBe(link);
  await host.page.reload();
  await expect.poll(() => scan(qr)).toBe(link);
});

test("a tournament's QR code carries the code too", async ({ visit }) => {
  const { page } = await visit(`/tournaments${FRAGMENT}`);
  await expect(page.getByLabel("Your name")).toBeEnabled();
  await page.locator(".preset").first().click();
  await page.getByRole("dialog").locator(".primary").click();
  await expect(page).toHaveURL(/\/t\/\w+$/);
  expect(await scan(page.getByRole("img", { name: /QR/ }).first())).toBe(page.url() + FRAGMENT);
});

test("a link with an old code asks, but not someone who is in already", async ({ visit }) => {
  const ada = await visit("/learn#access=old");
  await expect(ada.page.locator("main").getByRole("alert")).not.toBeEmpty();
  await expect(ada.page).toHaveURL(/\/learn$/);
  await ada.page.goto(ada.page.url() + FRAGMENT);
  await expect(ada.nameField).toBeEnabled();
  await expect(ada.page).toHaveURL(/\/learn$/);

  const tab = await visit("/practice#access=old", { tabOf: ada });
  await expect(tab.ownBoard).toBeVisible();
  await expect(tab.nameField).toBeEnabled();
});

test("a new code is asked for over the open page, and the player stays", async ({
  visit,
  server,
}) => {
  const ada = await visit(`/${FRAGMENT}`);
  await expect(ada.nameField).toBeEnabled();
  await ada.rename("Ada");
  const link = await ada.invite();
  const profile = ada.page.locator("#menu a").last();
  const own = await profile.getAttribute("href");
  await server.kill("SIGTERM");
  await ada.expectText("The server is restarting.");
  await server.restart(["--access-code", "pear"]);

  const dialog = ada.page.getByRole("dialog", { name: "This site is private" });
  await expect(dialog).toContainText("may have changed");
  await expect(ada.page.locator(".banner")).toBeEmpty();
  for (const _ of [1, 2]) await ada.page.keyboard.press("Escape");
  await expect(dialog).toBeVisible();
  await enter(ada, "pear");
  await expect(dialog).toHaveCount(0);
  await expect(ada.nameField).toBeEnabled();
  await expect(ada.nameField).toHaveValue("Ada");
  await expect(profile).toHaveAttribute("href", own);
  await expect(ada.page.getByLabel("Invitation link")).toHaveValue(link);
});
