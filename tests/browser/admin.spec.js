import { PASSWORD, submit } from "./support/accounts.js";
import {
  addPhoto,
  askAs,
  buttonIn,
  card,
  confirm,
  finishedRace,
  makeAdmin,
  outcome,
  PHONE,
  storedGuest,
} from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { expectToFitEverywhere } from "./support/fit.js";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";
import { makeTournament } from "./support/tournament.js";

/** An admin's phone, on one section of `/admin`. */
async function open(visit, admin, section) {
  return visit(`/admin${section ? `?section=${section}` : ""}`, { ...PHONE, ...admin.signedIn });
}

const link = ({ page }, name) => page.getByRole("link", { name, exact: true });

test("a guest, a member and a demoted admin are told what to do", async ({ visit, server }) => {
  const ada = await visit("/admin", PHONE);
  await ada.expectText("Sign in with an admin’s account.");
  await expectAccessible(ada.page);
  await link(ada, "Sign in").click();
  await submit(ada, "Add a password", { Name: "Ada", Password: PASSWORD }, "Add password");
  await ada.expectText("You are signed in as Ada");
  await expect(link(ada, "Admin")).toHaveCount(0);

  await ada.page.goBack();
  const command = await ada.page.locator("main code").textContent();
  await server.run(...command.split(" ").slice(1));
  await ada.expectText("Nothing is waiting.");
  await ada.page.goForward();
  await link(ada, "Admin").click();
  await ada.expectText("Nothing is waiting.");

  await server.run("admin", "demote", "Ada");
  await ada.expectText("Your account is not an admin.");
  await expect(link(ada, "Queue")).toHaveCount(0);
});

test("a reported name is renamed at one tap, and Undo gives it back", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const [rude, bo] = await Promise.all(["Rude", "Bo"].map((n) => storedGuest(server, n)));
  await askAs(server, bo, "reports", { kind: "name", subject: rude.id, note: "<b>Look</b>" });
  const root = await open(visit, admin);
  await expect(card(root, "Rude")).toContainText("Reported by 1 person");
  await expect(card(root, "Rude")).toContainText("<b>Look</b>");
  await expectAccessible(root.page);

  await root.button("Rename and lock").dblclick();
  await expect(outcome(root)).toContainText("Renamed Rude to ");
  await root.expectText("Nothing is waiting.");
  await root.button("Undo").click();
  await expect(outcome(root)).toContainText(" to Rude.");
  expect(await admin.actions()).toEqual(["rename", "rename"]);
});

test("a second Enter does not act on the next case", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { racers } = await socketRoom(server, { count: 3 });
  for (const { id } of racers.slice(1)) {
    await askAs(server, racers[0], "reports", { kind: "name", subject: id });
  }
  const root = await open(visit, admin);
  await root.button("Ban").first().press("Enter");
  await root.expectText("1 case is waiting.");
  await root.page.keyboard.press("Enter");
  await expect(outcome(root)).toBeFocused();
  await root.button("Leave as it is").click();
  await root.expectText("Nothing is waiting.");
  expect(await admin.actions()).toEqual(["ban", "dismiss"]);
});

test("a reported photo is shown, and a double tap does not remove it", async ({
  visit,
  server,
}) => {
  const admin = await makeAdmin(server);
  const { racers } = await socketRoom(server);
  const subject = await addPhoto(server, racers[0]);
  await askAs(server, racers[1], "reports", { kind: "photo", subject });
  const root = await open(visit, admin);
  const image = root.page.getByRole("img", { name: "Reported photo" });
  await expect.poll(() => image.evaluate(({ naturalWidth }) => naturalWidth)).toBe(192);

  await root.button("Remove photo").dblclick();
  await expect(root.button("Sure? This is final")).toBeEnabled();
  expect(await admin.actions()).toEqual([]);
  await root.button("Sure? This is final").click();
  await expect(outcome(root)).toContainText("Removed a photo.");
  await expect(root.button("Undo")).toHaveCount(0);
  await root.expectText("Nothing is waiting.");
});

test("a reported photo, race or tournament leads to its people", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { race, winner, loser } = await finishedRace(server);
  const host = await storedGuest(server, "Cy");
  await host.create();
  const cup = await makeTournament(server, { name: "Rude Cup", listed: true });
  const subjects = { race, photo: await addPhoto(server, host), tournament: cup.code };
  for (const [kind, subject] of Object.entries(subjects)) {
    await askAs(server, loser, "reports", { kind, subject });
  }
  const root = await open(visit, admin);
  const profiles = (text) => card(root, text).locator("a[href*='/players/']");
  await expect(profiles("Reported race")).toHaveText(["Ada", "Bo"]);
  await expect(profiles("Reported race").first()).toHaveAttribute("href", RegExp(`${winner.id}$`));
  await expect(profiles("Rude Cup")).toHaveCount(1);
  await expect(profiles("Reported photo")).toHaveText(["Cy"]);
  await confirm(card(root, "Reported photo"), "Close room");
  await expect(outcome(root)).toContainText("Closed the room");
  await expect.poll(() => host.received.some(({ type }) => type === "dismissed")).toBe(true);
});

test("a renamed member is told once how to sign in, and the log keeps each name", async ({
  visit,
  server,
}) => {
  const admin = await makeAdmin(server);
  const bo = await visit("/account", PHONE);
  await submit(bo, "Add a password", { Name: "Bo Rude", Password: PASSWORD }, "Add password");
  await bo.expectText("You are signed in as Bo Rude");
  const [{ id: subject }] = (await admin.read("players?text=Rude")).players;
  await admin.act("rename", { subject, name: "Bo Kind" });
  const news = bo.page.locator(".prompt");
  await expect(news).toContainText(/From now on, sign in as .Bo Kind/);
  await bo.button("Dismiss").click();
  await bo.page.reload();
  await bo.expectText("Sign in with it, not with your old one.");
  await expect(news).toHaveCount(0);

  await admin.act("rename", { subject, name: "Bo Nice" });
  await expect(news).toContainText("Bo Nice");
  await admin.act("release", { subject });
  await expect(bo.page.locator("main")).not.toContainText("An admin has set");
  const root = await open(visit, admin, "log");
  await root.expectText("Renamed Bo Rude to Bo Kind.");
  await root.expectText("Renamed Bo Kind to Bo Nice.");
});

test("a photo that an admin removes is not blamed on the host", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { code, racers } = await socketRoom(server, { count: 1 });
  const subject = await addPhoto(server, racers[0]);
  const bo = await visit(`/r/${code}`, PHONE);
  await expect(bo.page.locator("main img[src*=photos]").first()).toBeAttached();
  await expect(bo.button("Ready")).toBeVisible();
  await admin.act("remove_photo", { subject });
  await bo.expectText("The settings have changed: 3×3");
});

test("a held solve comes with its evidence, and can be let count", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { race } = await finishedRace(server, { isHeld: true });
  const root = await open(visit, admin);
  const held = card(root, "Held solve");
  await expect(held.getByRole("row", { name: "Moves over optimal" })).toContainText("296");
  await expect(held.getByRole("row", { name: "Median interval" })).toContainText("0 ms");
  await expect(link(root, "Watch the replay")).toHaveAttribute("href", RegExp(`/races/${race}$`));
  await expectToFitEverywhere(root.page);
  await confirm(held, "Let it count");
  await root.expectText("Nothing is waiting.");
  expect(await admin.actions()).toEqual(["clear_race"]);
});

test("a flagged player comes with their history, and can be cleared or banned", async ({
  visit,
  server,
}) => {
  const admin = await makeAdmin(server);
  const { winner } = await finishedRace(server);
  // A real flag takes three optimal 4x4 solves, and the solver's tables to prove them.
  const player = { id: winner.id, name: winner.name, kind: "person" };
  const cases = [
    { case: "flagged", player },
    { case: "forfeits", player, wins: 12 },
  ];
  const prepare = (page) => page.route("**/admin/queue", (to) => to.fulfill({ json: { cases } }));
  const root = await visit("/admin", { ...PHONE, ...admin.signedIn, prepare });
  await expect(card(root, "Wins by forfeit")).toContainText("12 wins in a day");
  const flagged = card(root, "Flagged player");
  await flagged.getByText("Their latest solve").click();
  await expect(flagged.getByRole("table").last().getByRole("link")).toHaveCount(1);
  await expectAccessible(root.page);
  const asked = root.page.waitForRequest("**/admin/actions");
  await confirm(flagged, "Clear player");
  expect((await asked).postDataJSON()).toEqual({ action: "clear_player", subject: winner.id });
  await expect(outcome(root)).toContainText("That had been done already.");
  await buttonIn(flagged, "Ban").click();
  await expect(outcome(root)).toContainText("Banned Ada.");
});

test.describe("a search", () => {
  test.use({ expectedErrors: /status of 40[04]/ });

  test("finds a player to rename, unlock and ban", async ({ visit, server }) => {
    const admin = await makeAdmin(server);
    const bo = await visit("/");
    await bo.rename("Bo Rude");
    const root = await open(visit, admin);
    await link(root, "Players").click();
    await root.page.getByLabel("Name, id or profile link").fill("bo ");
    await expect(root.page).toHaveURL(/section=players&text=bo$/);
    await root.page.reload();

    await buttonIn(card(root, "Bo Rude"), "Rename and lock").click();
    const dialog = root.page.getByRole("dialog");
    await dialog.getByLabel("New name").fill("B".repeat(40));
    await dialog.getByLabel("New name").press("Enter");
    await expect(dialog.getByRole("alert")).toContainText("24");
    await dialog.getByLabel("New name").fill("Bo Kind");
    await dialog.getByLabel("New name").press("Enter");
    const found = card(root, "Bo Kind");
    await expect(found).toContainText("Name locked");
    await expect(bo.nameField).toHaveValue("Bo Kind");
    await bo.nameField.fill("Bo Rude");
    await bo.nameField.press("Enter");
    await expect(bo.page.locator(".name-editor").getByRole("alert")).toContainText(/admin|lock/);

    await buttonIn(found, "Unlock name").click();
    await expect(found).not.toContainText("Name locked");
    await buttonIn(found, "Ban").click();
    await expect(buttonIn(found, "Lift ban")).toBeVisible();
    await root.page.goBack();
    await root.expectText("Nothing is waiting.");
  });

  test("finds a room by its link, to close in mid-race", async ({ visit, server, race }) => {
    const admin = await makeAdmin(server);
    const { player, link: address } = await race();
    const root = await open(visit, admin, "live");
    await root.expectText("No listed room is open.");
    const field = root.page.getByLabel("Code or link of a room or a tournament");
    await field.fill("abc");
    await root.expectText("A room code has 9 letters and digits");
    await field.fill(address);
    await confirm(root.page, "Close room");
    await expect(outcome(root)).toContainText("Closed the room");
    await player.expectText("This room has closed");
    await player.expectText("It was closed during the race, so that race has no result.");
  });

  test("finds a private room by its code, to remove its photo", async ({ visit, server }) => {
    const admin = await makeAdmin(server);
    const { code, racers } = await socketRoom(server);
    await addPhoto(server, racers[0]);
    const root = await open(visit, admin, `live&text=${code.toLowerCase()}`);
    await confirm(card(root, "Ada"), "Remove photo");
    await expect(outcome(root)).toContainText("Removed a photo.");
    await expect.poll(() => racers[0].room.settings.picture).toBe("numbers");
    await expect(card(root, "Ada").getByRole("button")).toHaveText(["Close room"]);
  });
});

test("a listed room and a listed tournament are closed from the list", async ({
  visit,
  server,
}) => {
  const admin = await makeAdmin(server);
  await socketRoom(server, { count: 1, listed: true });
  const cup = await makeTournament(server, { name: "Rude Cup", listed: true });
  const fan = await visit(cup.path);
  const title = fan.page.getByRole("heading", { level: 1 });
  await expect(title).toHaveText("Rude Cup");
  const root = await open(visit, admin, "live");
  await confirm(card(root, "Ada"), "Close room");
  await root.expectText("No listed room is open.");
  await confirm(card(root, "Rude Cup"), "Close tournament");
  await expect(outcome(root)).toContainText("Closed the tournament Rude Cup.");
  await root.expectText("No listed tournament is running or coming.");
  expect((await cup.view()).phase).toBe("cancelled");
  await expect(title).not.toHaveText("Rude Cup");
  await expect(title).not.toBeEmpty();
});

test("usage counts today's players and races", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  await finishedRace(server);
  const root = await open(visit, admin, "usage");
  const days = root.page.getByRole("region", { name: "The last 30 days" }).locator("tbody tr");
  await expect(days).toHaveCount(30);
  const figures = await days.locator("td:last-child").allTextContents();
  expect(figures.map(Number).reduce((sum, count) => sum + count)).toBe(1);
  await expect(root.page.getByRole("listitem").filter({ hasText: "Rooms" })).toHaveText("1Rooms");
  await expectAccessible(root.page);
});

test("the log has earlier pages, and an entry is undone once", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const bo = await storedGuest(server, "Bo");
  await admin.act("ban", { subject: bo.id });
  for (let turn = 0; turn < 50; turn++) await admin.act(turn % 2 ? "resume" : "pause");
  const root = await open(visit, admin, "log");
  await expect(card(root, "")).toHaveCount(50);
  await root.page.getByRole("button", { name: "Earlier" }).click();
  await expect(card(root, "Made Root an admin.")).toContainText("Command line");

  const ban = card(root, "Banned Bo.");
  await buttonIn(ban, "Undo").click();
  await expect(card(root, "").first()).toContainText("Lifted the ban on Bo.");
  await expect(ban).toContainText("Undone");
  await expect(ban.getByRole("button")).toHaveCount(0);
  await expectAccessible(root.page);
});

test.describe("with the server away", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("an action says so, and can be tried again", async ({ visit, server }) => {
    const admin = await makeAdmin(server);
    const root = await open(visit, admin, "notice");
    const draft = root.page.getByLabel("Text for every open page");
    await draft.fill("Back soon");
    await expect(root.page.locator(".admin-tabs [aria-current]")).toContainText("Stop");
    await expect(root.button("Stop new races")).toBeVisible();
    await server.kill();
    await root.button("Stop new races").click();
    await expect(buttonIn(outcome(root), "Try again")).toBeVisible();
    await server.restart();
    await expect(outcome(root)).toContainText("did not answer, so that may not have been done.");
    await buttonIn(outcome(root), "Try again").click();
    await expect(root.button("Let races start")).toBeVisible();
    await expect(draft).toHaveValue("Back soon");
  });
});

test("a profile has the actions for an admin alone", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { winner } = await finishedRace(server);
  const fan = await visit(`/players/${winner.id}`);
  await expect(fan.button("Report")).toBeVisible();
  await expect(fan.page.getByRole("region", { name: "Admin" })).toHaveCount(0);

  const root = await visit(`/players/${winner.id}`, { ...PHONE, ...admin.signedIn });
  const name = root.page.getByRole("heading", { level: 1 });
  await root.page.getByText("Evidence").click();
  await expect(root.page.getByRole("row", { name: "Before the first move" })).toBeVisible();
  await root.button("Rename and lock").click();
  await root.page.getByLabel("New name").press("Enter");
  await expect(name).not.toHaveText("Ada");
  await root.button("Undo").click();
  await expect(name).toHaveText("Ada");
  await root.button("Ban").click();
  await root.button("Lift ban").click();
  await expect(root.button("Ban")).toBeVisible();
  await expectAccessible(root.page);

  await root.page.goto(new URL(`players/${admin.id}`, server.url).href);
  await link(root, "Admin").click();
  await root.expectText("Nothing is waiting.");
});

test("a replay has the evidence beside it, and is voided and restored", async ({
  visit,
  server,
}) => {
  const admin = await makeAdmin(server);
  const { race } = await finishedRace(server, { isHeld: true });
  const root = await visit(`/races/${race}`, admin.signedIn);
  const tools = root.page.getByRole("region", { name: "Admin" });
  const standings = root.page.getByRole("region", { name: "Standings" });
  await expect(tools.getByRole("row", { name: "Moves over optimal" })).toContainText("296");
  await expectAccessible(root.page);
  await root.button("Void race").click();
  await expect(standings).toContainText("voided this race");
  await root.button("Restore race").click();
  await expect(standings).not.toContainText("voided this race");
  await confirm(tools, "Let it count");
  await expect(standings).not.toContainText("Held.");
  expect(await admin.actions()).toEqual(["void", "restore", "clear_race"]);
});
