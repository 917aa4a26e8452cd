import { PASSWORD, register, submit } from "./support/accounts.js";
import { expectAccessible } from "./support/axe.js";
import { expectToFitEverywhere } from "./support/fit.js";
import { codeOf, expect, test, wiretap } from "./support/fixtures.js";
import { fillSeats, SocketPlayer, socketRace, socketRoom } from "./support/socket-player.js";

const bar = ({ page }) => page.getByRole("region", { name: "Your seat" });
const follow = ({ page }, name) => page.getByRole("link", { name }).first().click();

async function hostWithGuest(visit, server, options) {
  const host = await visit("/", options);
  const link = await host.invite();
  const [guest] = await fillSeats(server, codeOf(link), 1);
  return { host, guest, link };
}

test("a host keeps the room on other pages and across a reload, until Leave", async ({
  visit,
  server,
}) => {
  const { host, guest, link } = await hostWithGuest(visit, server);
  await follow(host, "Leaderboard");
  await expect(bar(host)).toBeVisible();
  await host.page.reload();
  guest.ready();
  await expect(bar(host)).toContainText(/Racer 1.? is ready/);
  await expectAccessible(host.page);
  await follow(host, "Return to your room");
  await expect(host.page).toHaveURL(link);
  await expect(bar(host)).toBeHidden();
  expect([guest.room.host, guest.room.seats.length]).toEqual([0, 2]);

  await follow(host, "Tilerace home");
  await expect(bar(host)).toBeVisible();
  await expectToFitEverywhere(host.page);
  await host.button("Leave").click();
  await host.expectText("no longer be the host");
  await host.button("Give up my seat").click();
  await expect.poll(() => guest.room.isHost).toBe(true);
  await expect(bar(host)).toBeHidden();
});

test("a countdown brings back a player who is ready", async ({ visit, server }) => {
  const { host, guest } = await hostWithGuest(visit, server);
  await host.button("Ready").click();
  await follow(host, "Practice");
  await expect(bar(host)).toContainText("You are ready");
  guest.ready();
  await host.expectPhase("racing");
});

test("the TV and another room are watched without the loss of the seat", async ({
  visit,
  server,
}) => {
  const { host, guest } = await hostWithGuest(visit, server);
  const other = await socketRace(server, { listed: true, host: "Zoe" });
  await follow(host, "Watch");
  await host.page.locator(".live-watch").click();
  await host.expectText(/^Zoe$/);
  await host.page.goto(new URL("tv", server.url).href);
  await host.expectText(/^Zoe$/);
  await follow(host, "Return to your room");
  await expect(host.button("Ready")).toBeVisible();
  await expect.poll(() => other.racers[0].room.spectators).toBe(0);
  expect([guest.room.host, guest.room.seats.length]).toEqual([0, 2]);
});

test("the queue and another room's link ask first", async ({ visit, server }) => {
  const { host, guest } = await hostWithGuest(visit, server);
  await follow(host, "Tilerace home");
  await host.button("Race").click();
  await host.expectText("no longer be the host");
  await host.button("Keep my seat").click();

  const { code, racers } = await socketRoom(server, { count: 1 });
  await host.page.goto(new URL(`r/${code}`, server.url).href);
  await host.button("Keep my seat").click();
  await host.button("Join this room").click();
  expect(guest.room.seats).toHaveLength(2);
  await host.button("Give up my seat").click();
  await expect(host.button("Ready")).toBeVisible();
  await expect.poll(() => [guest, racers[0]].map(({ room }) => room.seats.length)).toEqual([1, 2]);
});

test("a dead link, a full room and a seat taken from the audience cost nothing unasked", async ({
  visit,
  server,
}) => {
  const { host, guest } = await hostWithGuest(visit, server);
  const open = (path) => host.page.goto(new URL(path, server.url).href);
  await open("r/AAAAAAAAA");
  await host.expectText("Room not found");
  await open(`r/${(await socketRoom(server)).code}`);
  await host.expectText("Every seat is taken");
  await expect(bar(host)).toBeVisible();

  const { code } = await socketRoom(server, { count: 1 });
  await host.page.close();
  await expect.poll(() => guest.room.seats[0].connected).toBe(false);
  const later = await visit(`/r/${code}/watch`, { tabOf: host });
  await later.button("Take a seat").click();
  await later.button("Keep my seat").click();
  expect([guest.room.host, guest.room.seats.length]).toEqual([0, 2]);
});

test("a rematch that was asked for in mid-race still stands on another page", async ({ race }) => {
  const { player, rival } = await race();
  await player.resign();
  await player.button("Rematch").click();
  await follow(player, "Leaderboard");
  await expect(bar(player)).toBeVisible();
  await rival.solve();
  await expect(bar(player)).toContainText("You are ready");
  rival.ready();
  await player.expectText("Race 2");
});

test("a rematch that was asked for in mid-race outlasts a reload, as does taking it back", async ({
  race,
}) => {
  const { player, rival } = await race();
  await player.resign();
  await player.button("Rematch").click();
  await player.page.reload();
  await player.button("Not yet").click();
  await player.page.reload();
  await player.button("Rematch").click();
  await follow(player, "Leaderboard");
  await expect(bar(player)).toBeVisible();
  await player.page.reload();
  await expect(bar(player)).toContainText("The others are still racing");
  await rival.solve();
  await expect(bar(player)).toContainText("You are ready");
  rival.ready();
  await player.expectText("Race 2");
});

test("a host who does not race starts two bots by Enter, and keeps their room", async ({
  visit,
}) => {
  const host = await visit();
  await host.invite();
  await host.button("Host without racing").click();
  await host.button("Bots").click();
  for (const count of [1, 2]) {
    await host.button("Add a bot").click();
    await host.expectText(`${count} of 2 seats`);
  }
  await host.button("Done").click();
  await expect(host.button("Start 2")).toBeEnabled();
  await host.page.keyboard.press("Enter");
  await host.expectPhase("racing");
  await follow(host, "Leaderboard");
  await follow(host, "Return to your room");
  await expect(host.button("Room")).toBeVisible();
});

test("signing in gives a guest's seat up, and says so first", async ({ visit, server }) => {
  await (await register(visit)).page.close();
  const { host, guest } = await hostWithGuest(visit, server);
  await expect(host.button("Ready")).toBeVisible();
  await host.page.goto(new URL("account", server.url).href);
  await expect(bar(host)).toContainText("is there");
  await host.expectText("Signing in gives up this guest’s seat");
  await submit(host, "Sign in", { Name: "Ada", Password: PASSWORD });
  await host.expectText("You are signed in as Ada");
  await expect.poll(() => guest.room.seats).toHaveLength(1);
  await expect(bar(host)).toBeHidden();
});

async function finishedQuickMatch(visit, server, options) {
  const [ada, rival] = [await visit("/", options), await SocketPlayer.connect(server, "Bo")];
  await ada.queue();
  await rival.queue();
  await ada.expectPhase("racing");
  rival.resign();
  await ada.press(await ada.solution());
  await rival.expectPhase("over");
  return { ada, rival };
}

test("a quick match's rival waits only a while for a rematch", async ({ visit, server }) => {
  const prepare = (page) => page.clock.install();
  const { ada, rival } = await finishedQuickMatch(visit, server, { prepare });
  await follow(ada, "Leaderboard");
  rival.ready();
  await expect(bar(ada)).toContainText("wants a rematch");
  await ada.page.clock.fastForward(20_000);
  await expect.poll(() => rival.room.seats).toHaveLength(1);
  await expect(bar(ada)).toBeHidden();
});

test("a match whose rival has left is dropped with no bar", async ({ visit, server }) => {
  const tap = wiretap();
  const { ada, rival } = await finishedQuickMatch(visit, server, { prepare: tap.prepare });
  await rival.leave();
  await follow(ada, "Tilerace home");
  await expect.poll(() => tap.sent.map(({ type }) => type)).toContain("leave");
  await expect(bar(ada)).toBeHidden();
});

test("Back from a ghost's race shows the match's own result", async ({ visit, server }) => {
  const { ada, rival } = await finishedQuickMatch(visit, server);
  await rival.leave();
  await follow(ada, "Race ghost");
  await ada.expectPhase("racing");
  await ada.resign();
  await ada.expectPhase("over");
  await ada.page.goBack();
  await ada.expectText("The room has closed");
  await ada.expectHeadline("You win!");
});

test("a certain winner is told that leaving is a walkover, and it is", async ({ race }) => {
  const { player, rival } = await race();
  rival.resign();
  await follow(player, "Leaderboard");
  await player.button("Leave").click();
  await player.expectText("you win by walkover");
  await player.button("Leave the race").click();
  await rival.expectPhase("over");
  expect(rival.room.result.standings[0]).toMatchObject({ seat: 1, outcome: "walkover" });
});
