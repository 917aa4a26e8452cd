import { makeAdmin, PHONE } from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { expect, SERVER_AWAY, test, wiretap } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";

const bar = ({ page }) => page.getByRole("region", { name: "Announcement from the site" });
const heard = (tap) => () => tap.received.filter(({ type }) => type === "notice").length;

test("an announcement reaches open pages as text, and stays dismissed", async ({
  visit,
  server,
}) => {
  const admin = await makeAdmin(server);
  const { code } = await socketRoom(server);
  const [tap, streamTap] = [wiretap(), wiretap()];
  const ada = await visit("/learn", { prepare: tap.prepare });
  const stream = await visit(`/r/${code}/overlay`, { prepare: streamTap.prepare });
  const root = await visit("/admin?section=notice", { ...PHONE, ...admin.signedIn });
  await root.page.getByLabel("Text for every open page").fill("<i>Down</i>\nat six");
  await root.button("Post announcement").click();
  await expect(bar(ada)).toContainText("<i>Down</i> at six");
  await root.expectText("Shown until");
  await expectAccessible(root.page);
  await expect.poll(heard(streamTap)).toBe(1);
  await expect(bar(stream)).toBeHidden();

  await ada.button("Dismiss").click();
  await ada.page.reload();
  await expect.poll(heard(tap)).toBe(2);
  await expect(ada.nameField).toBeEnabled();
  await expect(bar(ada)).toBeHidden();

  await admin.act("announce", { text: "Down at seven", duration_ms: 2_592_000_000 });
  await expect(bar(ada)).toContainText("Down at seven");
  await root.page.getByRole("button", { name: /^Take/ }).click();
  await expect(bar(ada)).toBeHidden();
});

test("the bar never moves a board in mid-race", async ({ server, race }) => {
  const admin = await makeAdmin(server);
  const tap = wiretap();
  const { player, rival } = await race({}, { ...PHONE, tap });
  const box = () => player.ownBoard.boundingBox();
  const before = await box();
  await admin.act("announce", { text: "Down at six. ".repeat(23).trim(), duration_ms: 3_600_000 });
  await expect.poll(heard(tap)).toBe(1);
  await player.wander(2);
  expect(await box()).toEqual(before);
  await player.press(await player.solution());
  await expect(bar(player)).toContainText("Down at six.");

  rival.resign();
  await rival.storedRace();
  rival.ready();
  await player.button("Rematch").click();
  await player.expectPhase("racing");
  const underBar = await box();
  expect(underBar.y + underBar.height).toBeLessThanOrEqual(PHONE.viewport.height);
  await player.button("Dismiss").click();
  await expect(bar(player)).toBeHidden();
  expect(await box()).toEqual(underBar);
});

test("while races are stopped, Race, Ready and a bot say why", async ({ visit, server }) => {
  const admin = await makeAdmin(server);
  const { code, racers } = await socketRoom(server, { count: 1 });
  const bo = await visit(`/r/${code}`, PHONE);
  await expect(bo.button("Ready")).toBeVisible();
  await admin.act("pause");
  const ada = await visit("/", PHONE);
  await expect(bar(ada)).toContainText("New races are stopped for now.");
  await ada.queue();
  await expect(ada.page.locator(".home-status")).toContainText(/stopped|paused/);
  await ada.button("Dismiss").click();
  await ada.button("Race a bot").click();
  await expect(bar(ada)).toBeVisible();

  await bo.button("Ready").click();
  await expect(bo.page.locator(".room-notice")).toContainText(/stopped|paused/);
  await admin.act("resume");
  await expect(bar(bo)).toBeHidden();
  await expect(ada.page.locator(".home-status")).toBeEmpty();
  racers[0].ready();
  await bo.button("Ready").click();
  await bo.expectPhase("racing");
});

test.describe("after a lost socket", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("an announcement that was taken down meanwhile goes", async ({ visit, server }) => {
    const admin = await makeAdmin(server);
    await admin.act("announce", { text: "Down at six", duration_ms: 3_600_000 });
    const tap = wiretap();
    const ada = await visit("/", { prepare: tap.prepare });
    await expect(bar(ada)).toBeVisible();
    await tap.cut();
    await admin.act("withdraw");
    tap.mend();
    await expect(bar(ada)).toBeHidden();
  });

  test("someone in the queue is told of the stop, and offered no bot", async ({
    visit,
    server,
  }) => {
    const admin = await makeAdmin(server);
    const ada = await visit("/", PHONE);
    const status = ada.page.locator(".home-status");
    const offer = ada.page.locator(".home-main").getByRole("button", { name: "Race a bot" });
    await ada.queue();
    await expect(offer).toBeVisible();
    await admin.act("pause");
    await expect(status).toContainText("Matching is paused.");
    await expect(offer).toHaveCount(0);

    await server.kill();
    await expect(status).toContainText("Waiting for the server.");
    await server.restart();
    await expect(status).toContainText("Matching is paused.");
    await admin.act("resume");
    await expect(status).toContainText("Looking for a");
  });

  test("an announcement expires by itself, and the stop stays", async ({ visit, server }) => {
    const admin = await makeAdmin(server);
    await admin.act("pause");
    await admin.act("announce", { text: "Down at six", duration_ms: 60_000 });
    const tap = wiretap();
    const prepare = (page) => Promise.all([page.clock.install(), tap.prepare(page)]);
    const ada = await visit("/learn", { prepare });
    await expect(bar(ada)).toContainText("Down at six");
    await tap.cut();
    await ada.page.clock.fastForward(60_000);
    await expect(bar(ada).getByRole("status")).toHaveText("New races are stopped for now.");
  });
});
