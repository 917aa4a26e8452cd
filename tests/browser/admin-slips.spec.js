import { askAs, buttonIn, card, makeAdmin, outcome, PHONE, storedGuest } from "./support/admin.js";
import { expect, SERVER_AWAY, test, wiretap } from "./support/fixtures.js";

const SLOW_GAP_MS = 700;

/** An admin's phone, whose clock the test can stop. */
function open(visit, admin, section) {
  const prepare = (page) => page.clock.install();
  return visit(`/admin?section=${section}`, { ...PHONE, ...admin.signedIn, prepare });
}

/** Presses one spot twice, with a pause in which the first press has its effect. */
async function slowDoubleTap({ page }, button, awaitEffect) {
  const { x, y, width, height } = await button.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));
  await tap();
  await awaitEffect();
  await page.clock.runFor(SLOW_GAP_MS);
  await tap();
  await page.clock.resume();
}

for (const [label, action] of [
  ["Ban", "ban"],
  ["Leave as it is", "dismiss"],
]) {
  test(`a slow double tap on ${label} settles one case`, async ({ visit, server }) => {
    const admin = await makeAdmin(server);
    const [ada, ...others] = await Promise.all(
      ["Ada", "Bo", "Cy"].map((name) => storedGuest(server, name)),
    );
    for (const { id } of others) await askAs(server, ada, "reports", { kind: "name", subject: id });
    const root = await open(visit, admin, "queue");
    await slowDoubleTap(root, root.button(label).first(), () =>
      root.expectText("1 case is waiting."),
    );
    await root.button("Rename and lock").click();
    await root.expectText("Nothing is waiting.");
    expect(await admin.actions()).toEqual([action, "rename"]);
    await buttonIn(outcome(root), "OK").click();
    await expect(outcome(root)).toHaveText("");
  });
}

test("a slow double tap on Undo does not undo the undo", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  await admin.act("ban", { subject: (await storedGuest(server, "Bo")).id });
  const root = await open(visit, admin, "log");
  const lifted = card(root, "Lifted the ban on Bo.");
  await slowDoubleTap(root, root.button("Undo"), () =>
    expect(buttonIn(lifted, "Undo")).toBeVisible(),
  );
  await buttonIn(outcome(root), "OK").click();
  await expect(lifted).not.toContainText("Undone");
  expect(await admin.actions()).toEqual(["ban", "unban"]);
});

test("a slow double tap does not pass a question", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const code = await (await storedGuest(server, "Bo")).create();
  const root = await open(visit, admin, `live&text=${code}`);
  const question = root.button("Sure? This is final");
  await slowDoubleTap(root, root.button("Close room"), () => expect(question).toBeVisible());
  await expect(question).toBeEnabled();
  expect(await admin.actions()).toEqual([]);
});

test("a long announcement is not cut, and a draft outlasts a visit elsewhere", async ({
  visit,
  server,
}) => {
  const admin = await makeAdmin(server);
  const root = await open(visit, admin, "notice");
  const field = root.page.getByLabel("Text for every open page");
  const warning = "That is 12 characters too long. The most is 300.";
  await field.focus();
  await root.page.keyboard.insertText("a".repeat(312));
  await root.expectText(warning);
  await root.page.getByLabel("Show it for").selectOption("4 hours");
  await root.button("Post announcement").click();

  await root.page.getByRole("link", { name: "Log" }).click();
  await root.expectText("Made Root an admin.");
  await root.page.goBack();
  await expect(field).toHaveValue("a".repeat(312));
  await expect(root.page.getByLabel("Show it for")).toHaveValue("240");
  await root.expectText(warning);

  await field.fill("Down at six");
  await root.button("Post announcement").click();
  await root.expectText("Shown until");
  expect(await admin.actions()).toEqual(["announce"]);
  await root.page.reload();
  await expect(field).toHaveValue("");
});

test("a tournament's long title is not cut either", async ({ visit }) => {
  const { page, nameField } = await visit("/tournaments");
  await expect(nameField).toBeEnabled();
  await page.locator(".preset").first().click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox").first().fill("a".repeat(61));
  await dialog.locator(".primary").click();
  await expect(dialog.locator("footer .problem")).toHaveText(
    "That is 1 character too long. The most is 60.",
  );
});

test.describe("offline", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("a section offers to try again, and does so itself on reconnecting", async ({
    visit,
    server,
  }) => {
    const admin = await makeAdmin(server);
    const tap = wiretap();
    const root = await visit("/admin", { ...PHONE, ...admin.signedIn, prepare: tap.prepare });
    await root.expectText("Nothing is waiting.");
    await tap.cut();

    async function failToOpen(name) {
      await root.page.route("**/api/admin/**", (route) => route.abort(), { times: 1 });
      await root.page.getByRole("link", { name }).click();
      await root.expectText("The server cannot be reached.");
    }

    await failToOpen("Log");
    await root.button("Try again").click();
    await root.expectText("Made Root an admin.");
    await failToOpen("Queue");
    tap.mend();
    await root.expectText("Nothing is waiting.");
    await expect(root.button("Try again")).toHaveCount(0);
  });
});
