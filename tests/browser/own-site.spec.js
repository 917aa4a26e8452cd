import { askAs, PHONE } from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { expectToFitEverywhere } from "./support/fit.js";
import { codeOf, expect, start, test } from "./support/fixtures.js";
import { fillSeats } from "./support/socket-player.js";

test.describe("a site with a name of its own", () => {
  const NAME = "St-Hilda’s-<School>-of-Sliding-Tiles";
  const PRIVACY = "https://school.test/privacy";
  test.use({
    flags: `--site-name ${NAME} --contact-url mailto:head@school.test --privacy-url ${PRIVACY}`,
  });

  test("has it in the header and in each title, with its links", async ({ visit }) => {
    const ada = await visit("/", PHONE);
    const { page } = ada;
    await expect(page.getByRole("link", { name: `${NAME} home` })).toHaveText(NAME);
    await expect(page).toHaveTitle(NAME);
    await expect(page.getByRole("link", { name: "Privacy" })).toHaveAttribute("href", PRIVACY);
    await expectAccessible(page);

    await page.goto(new URL("account", page.url()).href);
    await expect(page.getByRole("link", { name: "Contact" })).toBeVisible();
    await expect(page).toHaveTitle(`Account · ${NAME}`);
    await expect(ada.nameField).toBeEnabled();
    await expectToFitEverywhere(page, { ignore: ".site-name" });
    await ada.button("Settings").click();
    await expect(page.getByRole("dialog").getByRole("link")).toHaveText(["Contact", "Privacy"]);
  });
});

test("a room off the record says so to its racers, and reaches no profile", async ({
  visit,
  server,
}) => {
  const host = await visit("/");
  const link = await host.invite();
  const [rival] = await fillSeats(server, codeOf(link), 1);
  const fan = await visit(`${link}/watch`);
  const listed = host.page.getByRole("switch", { name: "Listed" });
  const offRecord = host.page.getByRole("switch", { name: /^Off the record/ });
  await host.button("Room settings").click();
  await listed.first().check();
  await offRecord.check();
  await expect(listed.first()).toBeDisabled();
  await expect(listed.first()).not.toBeChecked();
  await host.button("Save").click();
  await expect(fan.lobby).toContainText("Off the record");

  rival.ready();
  await start(host);
  await host.press(await host.solution());
  rival.resign();
  await rival.storedRace();
  expect((await askAs(server, { token: "" }, `players/${rival.id}/races`)).races).toEqual([]);

  await host.button("Room settings").click();
  await offRecord.uncheck();
  await host.button("Save").click();
  await expect(host.page.getByRole("dialog")).toHaveCount(0);
  expect(rival.room.settings.off_record).toBeUndefined();
});
