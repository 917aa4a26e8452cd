import { readFile } from "node:fs/promises";
import { PASSWORD, panel, register, submit } from "./support/accounts.js";
import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { SocketPlayer, startSockets } from "./support/socket-player.js";

const MARKUP = "<img src=x onerror=a()>";

test.use({ countdown: "50ms", expectedErrors: /status of 4\d\d/ });

/** A quick match and its rematches, all lost by Bo, who is returned. */
async function ratedRaces(server, winnerName, rounds) {
  const racers = [
    await SocketPlayer.connect(server, winnerName),
    await SocketPlayer.connect(server, "Bo"),
  ];
  const [winner, loser] = racers;
  for (const racer of racers) await racer.queue();
  for (let round = 0; round < rounds; round++) {
    if (round) await startSockets(racers);
    await winner.solve({ everyMs: 15 });
    await loser.expectPhase("racing");
    loser.resign();
    for (const racer of racers) await racer.expectPhase("over");
  }
  return loser;
}

test("rated races show on a profile and on the leaderboards", async ({ visit, server }) => {
  const loser = await ratedRaces(server, MARKUP, 5);
  const asLoser = (token) => localStorage.setItem("tilerace.identity", JSON.stringify({ token }));
  const bo = await visit("/leaderboard?size=3x3", {
    prepare: (page) => page.addInitScript(asLoser, loser.token),
  });
  await bo.expectText("You are number 2");
  await expectAccessible(bo.page);
  await bo.button("Best time").click();
  await bo.page.reload();
  await bo.expectText("To appear here, finish a race at 3×3");
  await expect(panel(bo, "Ranking").locator("a[href*='/races/']")).toHaveCount(1);
  const ghosts = bo.page.getByRole("link", { name: "Race the ghost" });
  await expect(ghosts).toHaveCount(1);
  await bo.button("Best ao5").click();
  await expect(bo.page.getByRole("columnheader")).toHaveText(["#", "Player", "ao5", "Set"]);
  await expect(ghosts).toHaveCount(0);

  await bo.page.getByRole("link", { name: MARKUP, exact: true }).click();
  await bo.expectText("0 won, 5 lost, 0 drawn");
  await expect(bo.page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await expect(panel(bo, "Ratings")).toContainText("provisional");
  await expect(panel(bo, "Personal bests").getByRole("link")).toHaveCount(2);
  await expect(bo.page.getByRole("link", { name: "Replay" })).toHaveCount(5);
  await expect(bo.page.locator("img")).toHaveCount(0);
  await expectAccessible(bo.page);
});

test("a newcomer's profile is empty, and a wrong link says so", async ({ visit }) => {
  const guest = await visit("/players/nobody");
  await guest.expectText("Player not found");
  await expect(guest.nameField).toBeVisible();
  await guest.page.getByRole("link", { name: "Profile" }).click();
  await guest.expectText("Your races will show here");
});

test("the form offers to reserve a chosen name, and never a given one", async ({ visit }) => {
  const guest = await visit("/account");
  const name = panel(guest, "Add a password").getByLabel("Name", { exact: true });
  await expect(name).toHaveValue("");
  await guest.rename("Ada");
  await expect(name).toHaveValue("Ada");
});

test("a sign-in reaches every tab, until the password changes elsewhere", async ({ visit }) => {
  const ada = await register(visit);
  const phone = await visit("/account");
  await expect(phone.nameField).toBeVisible();
  const otherTab = await visit("/learn", { tabOf: phone });
  await expect(otherTab.nameField).toBeVisible();
  await submit(phone, "Sign in", { Name: "ada", Password: "not this one" });
  await expect(panel(phone, "Sign in").getByRole("alert")).toContainText("password");
  await expectAccessible(phone.page);
  await submit(phone, "Sign in", { Password: PASSWORD });
  for (const tab of [phone, otherTab]) await expect(tab.nameField).toHaveValue("Ada");

  await submit(ada, "Change password", {
    "Current password": PASSWORD,
    "New password": "another one",
  });
  await phone.expectText("You have been signed out");
  await phone.expectText("You are playing as the guest");
  const profileOf = ({ page }) => page.getByRole("link", { name: "Profile" }).getAttribute("href");
  await expect(async () => {
    const [guest, ofOtherTab, account] = await Promise.all([phone, otherTab, ada].map(profileOf));
    expect(guest).not.toBe(account);
    expect(ofOtherTab).toBe(guest);
  }).toPass();
  await expect(ada.nameField).toHaveValue("Ada");
});

test("a second player signs in and out without touching the first", async ({ visit }) => {
  const ada = await register(visit);
  const stored = () => ada.page.evaluate(() => localStorage.getItem("tilerace.identity"));
  const token = await stored();
  const asSecond = () => sessionStorage.setItem("tilerace.secondPlayer", "true");
  const second = await visit("/account", {
    tabOf: ada,
    prepare: (page) => page.addInitScript(asSecond),
  });
  await expect(panel(second, "Sign in")).toBeVisible();
  await expect(panel(second, "Add a password")).toHaveCount(0);
  await submit(second, "Sign in", { Name: "Ada", Password: PASSWORD });
  await second.button("Sign out").click();
  await second.expectText("You are playing as the guest");
  expect(await stored()).toBe(token);
});

test("a player downloads their data, and deletes their account", async ({ visit }) => {
  const ada = await register(visit);
  const saving = ada.page.waitForEvent("download");
  await ada.button("Download my data").click();
  expect(JSON.parse(await readFile(await (await saving).path())).profile.name).toBe("Ada");

  const profile = await ada.page.getByRole("link", { name: "Profile" }).getAttribute("href");
  await ada.button("Delete my account…").click();
  await expectAccessible(ada.page);
  await submit(ada, "Your data", { Password: PASSWORD }, "Delete for good");
  await ada.expectText("You are playing as the guest");
  await ada.page.goto(profile);
  await ada.expectText("Player not found");
});

test("a busy server is asked again with the same token, and a ban is final", async ({ visit }) => {
  const tokens = [];
  const codes = ["busy", "slow_down", "banned"];
  async function prepare(page) {
    await page.addInitScript(() => localStorage.setItem("tilerace.identity", '{"token":"kept"}'));
    await page.routeWebSocket(/\/ws$/, (socket) => {
      socket.onMessage((text) => {
        const code = codes[tokens.push(JSON.parse(text).token) - 1];
        socket.send(JSON.stringify({ type: "error", code, message: `Told ${code}.` }));
      });
    });
  }
  const player = await visit("/", { prepare });
  await player.expectText("Told banned. You can still practise.");
  await player.page.getByRole("link", { name: "Practice" }).first().click();
  await expect(player.page.locator(".practice .board.playable")).toBeVisible();
  expect(tokens).toEqual(["kept", "kept", "kept"]);
});

test("a stored name that another has reserved is dropped", async ({ visit }) => {
  await register(visit);
  const asAda = () => localStorage.setItem("tilerace.name", '"Ada"');
  const guest = await visit("/account", { prepare: (page) => page.addInitScript(asAda) });
  await guest.expectText("You are playing as the guest");
  await expect(guest.nameField).not.toHaveValue("Ada");
});

test("a void reaches the result on show, the chart and the list", async ({ visit, server }) => {
  const loser = await ratedRaces(server, "Ada", 3);
  const get = async (path) => (await fetch(new URL(`api/${path}`, server.url))).json();
  const [{ code, result }] = (await get("rooms")).rooms;
  const [ada, bo] = result.standings.map(({ player }) => player.id);
  const fan = await visit(`/r/${code}/watch`);
  await fan.expectText("This race was rated");
  await server.run("admin", "void", result.race);
  await server.run("admin", "rename", bo, "Polite Word");
  await fan.expectText("an admin voided this race");
  await fan.expectText("Polite Word");
  await expect(fan.page.getByText("Bo", { exact: true })).toHaveCount(0);
  const headers = { authorization: `Bearer ${loser.token}` };
  await fetch(new URL("api/account", server.url), { method: "DELETE", headers });
  await expect(fan.result.getByRole("listitem")).toContainText(["Ada", "Deleted player"]);
  await expect(fan.result.getByRole("listitem").getByRole("link")).toHaveText(["Ada"]);

  await fan.page.goto(new URL(`players/${ada}`, server.url).href);
  const changes = panel(fan, "Recent races").locator("tbody td:nth-child(3)");
  await expect(changes).toHaveText(["Voided", "+58", "+162"]);
  await expect(panel(fan, "Ratings")).toContainText("1720?");
  await expect(panel(fan, "Ratings").locator(".chart-legend")).toContainText("Voided or held");
  await expectAccessible(fan.page);
});
