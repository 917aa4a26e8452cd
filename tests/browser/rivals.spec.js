import { PHONE } from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { callApi, idOf } from "./support/challenges.js";
import { expect, start, test } from "./support/fixtures.js";
import { SocketPlayer } from "./support/socket-player.js";

const promptOf = ({ page }) => page.getByRole("region", { name: "For you" });
const expectWaiting = (server, count) =>
  expect.poll(async () => (await callApi(server, "api/lobby")).queues["3x3"]).toBe(count);

test("someone who waits at another size shows on the home page, and one press joins them", async ({
  visit,
  server,
}) => {
  const ada = await visit("/", { viewport: { width: 360, height: 640 } });
  await ada.button("Race").click();
  await ada.expectText("Looking for a 4×4 rival");
  const before = await ada.ownBoard.boundingBox();
  await (await SocketPlayer.connect(server, "Bo")).queue("3x3");
  const join = ada.page.getByRole("button", { name: /Bo. waits at 3×3/ });
  await expect(join).toBeInViewport({ ratio: 1 });
  expect(await ada.ownBoard.boundingBox()).toEqual(before);
  await join.click();
  await ada.expectPhase("racing");
});

test("a player who races a bot from the queue is called when a person comes", async ({
  visit,
  server,
}) => {
  const ada = await visit();
  await ada.queue();
  await ada.button("Race a bot").click();
  await expect(promptOf(ada)).toContainText("You will be called when a 3×3 rival comes.");
  await ada.expectPhase("racing");
  await expectWaiting(server, 1);
  const before = await ada.ownBoard.boundingBox();
  const bo = await SocketPlayer.connect(server, "Bo");
  await bo.queue();
  await expect(promptOf(ada)).toContainText("A 3×3 rival is here.");
  expect(await ada.ownBoard.boundingBox()).toEqual(before);
  const edges = (part) => part.evaluate((element) => element.getBoundingClientRect().toJSON());
  await ada.page.setViewportSize({ width: 1280, height: 720 });
  const links = await edges(ada.page.locator(".menu"));
  expect((await edges(promptOf(ada))).left).toBeGreaterThan(links.right);
  await ada.page.setViewportSize({ width: 360, height: 640 });
  const header = await edges(ada.page.locator(".masthead"));
  expect((await edges(promptOf(ada))).bottom).toBeLessThanOrEqual(header.bottom);
  await promptOf(ada).getByRole("button", { name: "Race" }).click();
  await bo.expectPhase("racing");
  await ada.expectText("Bo");
  await expectWaiting(server, 0);
});

test("practice keeps the place through a reload, until it is given up", async ({
  visit,
  server,
}) => {
  const ada = await visit();
  await ada.queue();
  await ada.expectText("Looking for a 3×3 rival");
  await ada.page.getByRole("link", { name: "Practice" }).click();
  await ada.expectText("You will be called when a 3×3 rival comes.");
  await ada.page.reload();
  const bo = await visit();
  await bo.page.getByRole("button", { name: /waits at 3×3/ }).click();
  await bo.expectText(/^Calling /);
  await expect(promptOf(ada)).toBeVisible();
  await bo.button("Cancel").click();
  await expect(promptOf(ada)).toHaveCount(0);
  await expectWaiting(server, 1);
  await ada.button("Leave").click();
  await expectWaiting(server, 0);
  await ada.page.getByRole("link", { name: /Tilerace/ }).click();
  await expect(ada.button("Race")).toBeVisible();
});

test("a call that nobody answers gives the place up", async ({ visit, server }) => {
  const ada = await visit("/", { prepare: (page) => page.clock.install() });
  await ada.queue();
  await ada.page.getByRole("link", { name: /Today’s board/ }).click();
  await ada.expectText("You will be called");
  await (await SocketPlayer.connect(server, "Bo")).queue();
  await expect(promptOf(ada)).toContainText("A 3×3 rival is here.");
  await expectWaiting(server, 2);
  await ada.page.clock.fastForward(45_000);
  await expect(promptOf(ada)).toContainText("you have left the queue");
  await expectWaiting(server, 1);
});

test("a player is found by name, invited on any page, and then listed as a rival", async ({
  visit,
}) => {
  const bo = await visit("/learn");
  await bo.rename("Boris");
  const ada = await visit();
  await ada.rename("Ada");
  await ada.button("3×3").click();
  await ada.page.getByLabel("Find a player").fill("ori");
  await ada.page.getByRole("link", { name: "Boris" }).click();
  await ada.button("Invite").click();
  await ada.expectText(/Boris. has your invitation/);
  await expect(promptOf(bo)).toContainText(/Ada. invites you to race at 3×3/);
  await expectAccessible(bo.page);
  await bo.button("Not now").click();
  await ada.expectText(/Boris. cannot race just now/);

  await ada.page.goBack();
  await ada.button("Invite").click();
  await expect(promptOf(bo)).toBeVisible();
  await bo.page.reload();
  await bo.button("Accept").click();
  await expect(bo.page).toHaveURL(ada.page.url());
  await start(ada, bo);
  await ada.press(await ada.solution());
  await bo.resign();
  await bo.button("Leave").click();
  const rivals = bo.page.getByRole("region", { name: "Rivals" });
  await expect(rivals.getByRole("listitem")).toContainText(/Ada.*Online.*Won 0, lost 1/);
  await expectAccessible(bo.page);
});

test("an invitation whose sender has gone says so, and one that waits is not shown in a race", async ({
  visit,
  server,
}) => {
  const ada = await visit();
  const bo = await SocketPlayer.connect(server, "Bo");
  await bo.create();
  await bo.ask({ type: "invite", player: await idOf(ada) }, "invited");
  await expect(promptOf(ada)).toBeVisible();
  await ada.button("Time trial").click();
  await ada.expectPhase("racing");
  await expect(promptOf(ada)).toHaveCount(0);
  await bo.leave();
  await ada.resign();
  await ada.button("Accept").click();
  await ada.expectText("Whoever invited you has moved on.");
});

test("on a phone an invitation covers neither the header nor the board", async ({
  visit,
  server,
}) => {
  const ada = await visit("/", PHONE);
  const bo = await SocketPlayer.connect(server, "Bo");
  await bo.create();
  await bo.ask({ type: "invite", player: await idOf(ada) }, "invited");
  await expect(promptOf(ada)).toBeInViewport({ ratio: 1 });
  await ada.button("Menu").click();
  await ada.page.getByRole("link", { name: "Practice" }).click();
  await expect(ada.button("Start")).toBeVisible();
  const [board, prompt] = [await ada.ownBoard.boundingBox(), await promptOf(ada).boundingBox()];
  expect(prompt.y).toBeGreaterThanOrEqual(board.y + board.height);
});

test("a block, and turning invitations off, hide that a player is online", async ({
  visit,
  server,
}) => {
  const bo = await SocketPlayer.connect(server, "Bo");
  await bo.create();
  const ada = await visit(`/players/${bo.id}`);
  const path = `api/players/${await idOf(ada)}/presence`;
  const expectOnline = (online) =>
    expect.poll(async () => (await callApi(server, path, bo)).online).toBe(online);
  await ada.button("Block").click();
  await expect(ada.button("Unblock")).toBeVisible();
  await expectOnline(false);
  await ada.page.goto(`${server.url}/account`);
  await ada.button("Unblock Bo").click();
  await expectOnline(true);
  await ada.page.getByRole("switch", { name: /invite and challenge/ }).uncheck();
  await expectOnline(false);
  await ada.page.reload();
  await expect(ada.page.getByRole("switch")).toBeEnabled();
  await expect(ada.page.getByRole("switch")).not.toBeChecked();
});
