// Practice on an account, across devices.
import { PASSWORD, panel, register, submit } from "./support/accounts.js";
import { expectAccessible } from "./support/axe.js";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { beside, confirm, csvOf, dialog, importFile, solveOne, WIDE } from "./support/practice.js";

const SMALL = "/practice?size=3x2";

const go = ({ page }, path) => page.goto(new URL(path, page.url()).href);

async function signIn(player) {
  await go(player, "/account");
  await submit(player, "Sign in", { Name: "Ada", Password: PASSWORD });
  await player.expectText("You are signed in as Ada");
}

/** How many entries the server has for a page's player. */
function onAccount({ page }) {
  return page.evaluate(async () => {
    const [{ api }, { ownToken }] = await Promise.all(
      ["js/net/api.js", "js/session/identity.js"].map(loadModule),
    );
    return (await api("api/account/practice/settings", { token: ownToken() })).usage.entries;
  });
}

test.use({ viewport: WIDE, expectedErrors: SERVER_AWAY });

test("solves made as a guest, offline or elsewhere reach every device once", async ({
  visit,
  server,
}) => {
  const laptop = await visit(SMALL);
  const { board } = await solveOne(laptop);
  await go(laptop, "/account");
  await submit(laptop, "Add a password", { Name: "Ada", Password: PASSWORD }, "Add password");
  await laptop.expectText("You are signed in as Ada");
  await expect.poll(() => onAccount(laptop)).toBe(1);

  const phone = await visit(SMALL);
  await solveOne(phone);
  await signIn(phone);
  await go(phone, SMALL);
  await expect(beside(phone)).toHaveCount(2);

  await server.kill();
  await solveOne(phone);
  await phone.button("History").click();
  await phone.expectText("New solves are sent to it later.");
  await importFile(phone, csvOf([7], { session: "Week" }));
  await phone.expectText("Imported 1 solve.");
  await server.restart();
  await phone.expectText("Your account holds your solves");

  await go(laptop, SMALL);
  await expect(beside(laptop)).toHaveCount(3);
  await expect(laptop.page.locator(".practice-times option")).toHaveText(["Main", "Week"]);
  await beside(laptop).nth(1).click();
  await confirm(laptop, "Delete");
  await expect(dialog(laptop)).toContainText("Deleted");
  await expect(async () => {
    await phone.page.reload();
    await phone.page.locator(".practice-times select").selectOption("Main");
    await expect(beside(phone)).toHaveCount(2, { timeout: 1000 });
  }).toPass();
  expect(await onAccount(laptop)).toBe(5);
  await beside(phone).last().click();
  await phone.page.getByRole("link", { name: "Race ghost" }).click();
  await phone.expectBoard(board);
});

test("practice leaves a browser with its account, and shows on a profile by choice", async ({
  visit,
}) => {
  const ada = await register(visit);
  await go(ada, SMALL);
  await solveOne(ada);
  await expect.poll(() => onAccount(ada)).toBe(1);
  await ada.page.getByRole("link", { name: "Profile" }).click();
  await ada.expectText("No results");
  await expect(panel(ada, "Practice")).toHaveCount(0);
  const profile = ada.page.url();

  await go(ada, "/account");
  const saving = ada.page.waitForResponse((response) => response.request().method() === "PUT");
  await ada.page.getByLabel("Show my practice on my profile").check();
  await saving;
  await expectAccessible(ada.page);
  await submit(ada, "Sign out", {});
  await ada.expectText("You are playing as the guest");
  const databases = async () => (await indexedDB.databases()).map(({ name }) => name);
  await expect.poll(() => ada.page.evaluate(databases)).toEqual(["tilerace.practice"]);
  await go(ada, SMALL);
  await ada.expectText("Your times will gather here.");
  await ada.page.goto(profile);
  await expect(panel(ada, "Practice").locator("td")).toHaveText(["3×2", "1", /^\d+\.\d\d$/]);

  await signIn(ada);
  await go(ada, SMALL);
  await expect(beside(ada)).toHaveCount(1);
});

test("a guest's named main session joins an account beside its own", async ({ visit }) => {
  const ada = await register(visit);
  const kid = await visit(SMALL);
  await go(ada, SMALL);
  for (const [player, name] of [
    [ada, "Home"],
    [kid, "Kid"],
  ]) {
    await solveOne(player);
    await player.button("History").click();
    await player.button("Rename").click();
    await player.page.getByLabel("Session name").fill(name);
    await player.button("Save").click();
    await expect(player.page.locator(".practice-times option")).toHaveText([name]);
  }
  await expect.poll(() => onAccount(ada)).toBe(2);
  await signIn(kid);
  await expect.poll(() => onAccount(ada)).toBe(4);
  await go(kid, SMALL);
  await expect(kid.page.locator(".practice-times option")).toHaveText(["Home", "Kid"]);
  await expect(kid.page.locator(".practice-times option:checked")).toHaveText("Kid");
  await expect(beside(kid)).toHaveCount(1);
});

test("what a restored backup lacks is sent again", async ({ visit, server }) => {
  const ada = await register(visit);
  await go(ada, SMALL);
  const backup = test.info().outputPath("backup.db");
  await server.run("backup", backup);
  await solveOne(ada);
  await expect.poll(() => onAccount(ada)).toBe(1);
  await ada.button("History").click();
  await ada.expectText("Your account holds");
  await go(ada, "/account");
  await server.restore(backup);
  expect(await onAccount(ada)).toBe(0);
  await go(ada, SMALL);
  await expect.poll(() => onAccount(ada)).toBe(1);
});

test.describe(() => {
  test.use({ flags: "--practice-mib-per-account 1" });

  test("a full account says so, and takes the rest once there is room", async ({ visit }) => {
    const ada = await register(visit);
    await go(ada, SMALL);
    await ada.button("History").click();
    const seconds = Array.from({ length: 320 }, (_, index) => index + 1);
    await importFile(ada, csvOf(seconds, { session: "Long", comment: "月".repeat(1000) }));
    await expect(dialog(ada)).toContainText(/Your account is full, so \d+ solves/);
    await go(ada, "/account");
    await expect(panel(ada, "Practice")).toContainText("only on this device");
    await go(ada, SMALL);
    await ada.button("History").click();
    await dialog(ada).getByLabel("Session").first().selectOption("Main");
    await importFile(ada, csvOf([900], { comment: "月".repeat(1000) }));
    await ada.expectText("Imported 1 solve.");
    await dialog(ada).getByLabel("Session").first().selectOption("Long");
    await confirm(ada, "Delete session");
    await expect.poll(() => onAccount(ada)).toBe(322);
    await expect(ada.page.getByText("Your account is full")).toHaveCount(0);
  });
});
