import { addPhoto, finishedRace, makeAdmin, PHONE, storedGuest } from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";
import { makeTournament } from "./support/tournament.js";

/** Sends the open dialog, and closes it. */
async function send(player) {
  await player.button("Send report").click();
  await player.expectText("Your report is with this site’s admins.");
  await player.page.keyboard.press("Enter");
  await expect(player.page.getByRole("dialog", { name: "Report to the admins" })).toHaveCount(0);
}

test.describe("on a profile", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("a name is reported, and a failure keeps the note", async ({ visit, server }) => {
    const admin = await makeAdmin(server);
    const rude = await storedGuest(server, "Rude");
    const ada = await visit(`/players/${rude.id}`, PHONE);
    await ada.button("Report").click();
    await ada.page.getByLabel("What is wrong?").fill("It is an insult");
    await expectAccessible(ada.page);
    await ada.page.route("**/api/reports", (route) => route.abort(), { times: 1 });
    await ada.button("Send report").click();
    await expect(ada.page.getByRole("dialog").getByRole("alert")).not.toBeEmpty();
    await send(ada);
    const report = { kind: "name", subject: rude.id, reports: 1, notes: ["It is an insult"] };
    expect(await admin.cases()).toMatchObject([report]);
  });

  test("nobody reports their own name, and Back closes the dialog", async ({ visit, server }) => {
    const rude = await storedGuest(server, "Rude");
    const ada = await visit(`/players/${rude.id}`);
    await expect(ada.button("Report")).toBeVisible();
    await ada.page.getByRole("link", { name: "Profile" }).click();
    await expect(ada.page.getByRole("link", { name: "Account" })).toBeVisible();
    await expect(ada.button("Report")).toHaveCount(0);
    await ada.page.goBack();
    await ada.button("Report").click();
    await ada.page.goForward();
    await expect(ada.page.getByRole("dialog")).toHaveCount(0);
  });
});

test("in a room, the photo or a rival's name is reported", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { code, racers } = await socketRoom(server, { count: 1, host: "Rude" });
  const photo = await addPhoto(server, racers[0]);
  const ada = await visit(`/r/${code}`, PHONE);
  await ada.button("Report").click();
  await expect(ada.page.getByRole("radio", { checked: false })).toHaveCount(2);
  await ada.page.getByLabel("The photo").check();
  await send(ada);
  expect(await admin.cases()).toMatchObject([{ kind: "photo", subject: photo }]);

  await ada.button("Room").click();
  await ada.page.getByRole("dialog").getByRole("button", { name: "Report" }).click();
  await ada.page.getByLabel(/The name .Rude/).check();
  await send(ada);
  expect((await admin.cases()).map(({ subject }) => subject)).toContain(racers[0].id);
});

test("a race is reported from its replay", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { race } = await finishedRace(server);
  const ada = await visit(`/races/${race}`, PHONE);
  await expect(ada.nameField).toBeEnabled();
  await ada.button("Report").click();
  await send(ada);
  expect(await admin.cases()).toMatchObject([{ kind: "race", subject: race }]);
});

test("a tournament's title is reported from its page", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const cup = await makeTournament(server, { name: "Rude Cup" });
  const ada = await visit(cup.path, PHONE);
  await expect(ada.nameField.first()).toBeEnabled();
  await ada.button("Report").click();
  await send(ada);
  expect(await admin.cases()).toMatchObject([{ kind: "tournament", label: "Rude Cup" }]);
});
