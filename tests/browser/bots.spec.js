import { expectAccessible } from "./support/axe.js";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { socketRoom, startSockets } from "./support/socket-player.js";

const botsIn = (visitor, part) => visitor.page.locator(`${part} .bot-name`);
const levelOf = (visitor) => visitor.page.getByLabel("Bot level");

test("a lone visitor races a bot from the home page, and Enter takes the rematch", async ({
  visit,
}) => {
  const ada = await visit("/");
  await ada.button("3×3").click();
  await expect(levelOf(ada)).toHaveValue("1");
  await levelOf(ada).selectOption("5");
  await ada.button("Race a bot").click();
  await ada.expectPhase("racing");
  for (const part of [".gallery", ".track"]) {
    await expect(botsIn(ada, part)).toHaveText("Champion Bot");
  }
  await ada.press(await ada.solution());
  await ada.expectPhase("over");
  await expect(botsIn(ada, ".result")).toHaveText("Champion Bot");
  await ada.page.keyboard.press("Enter");
  await ada.expectPhase("racing");
});

test("the suggested level follows practice times at the chosen size", async ({ visit }) => {
  const solves = [{ at: 1, ms: 15_000, moves: 120, mode: "single", shuffle: "uniform" }];
  const prepare = (page) =>
    page.addInitScript(
      (history) => localStorage.setItem("tilerace.practice.history.4x4", history),
      JSON.stringify({ version: 1, solves }),
    );
  const ada = await visit("/", { prepare });
  await expect(levelOf(ada)).toHaveValue("3");
  await ada.button("3×3").click();
  await expect(levelOf(ada)).toHaveValue("1");
});

test("a wait in the queue brings the offer of a bot, and keeps the place", async ({ visit }) => {
  const ada = await visit("/", { prepare: (page) => page.clock.install() });
  await ada.queue();
  await ada.expectText("Looking for a 3×3 rival");
  await ada.page.clock.fastForward(5000);
  await ada.expectText("Race a bot, and you are called when one comes");
  await expect(ada.button("Cancel")).toBeVisible();
  await expectAccessible(ada.page);
  await ada.button("Race a bot").click();
  await expect(botsIn(ada, ".gallery")).toHaveText("Beginner Bot");
});

test("a host adds a bot, removes it and adds it again", async ({ visit }) => {
  const host = await visit("/");
  await host.rename("Human Bot");
  await host.invite();
  await host.button("Bots").click();
  await levelOf(host).selectOption("2");
  await host.button("Add a bot").click();
  await expect(botsIn(host, "dialog")).toHaveText(["Casual Bot"]);
  await expectAccessible(host.page);
  await host.button("Remove Casual Bot").click();
  await expect(botsIn(host, "dialog")).toHaveCount(0);
  await host.button("Add a bot").click();
  await expect(botsIn(host, "dialog")).toContainText(["Casual Bot"]);
});

test.describe("a ghost", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("is raced from a leaderboard row, and again, after a restart too", async ({
    visit,
    server,
  }) => {
    const { racers } = await socketRoom(server);
    await startSockets(racers);
    const deal = racers[0].board();
    await racers[0].solve({ everyMs: 30 });
    racers[1].resign();
    await racers[0].storedRace();

    const bo = await visit("/leaderboard?by=time&size=3x3");
    const ghost = bo.page.getByRole("link", { name: "Race the ghost of Ada" });
    await expect(ghost).toBeVisible();
    await expectAccessible(bo.page);
    await ghost.click();
    await bo.expectBoard(deal);
    await bo.expectText(/Ghost of Ada.? won/);
    await bo.page.reload();
    await expect(botsIn(bo, ".gallery")).toHaveText("Ghost of Ada");

    await bo.resign();
    await expect(levelOf(bo).getByRole("option", { selected: true })).toHaveText("The ghost");
    await bo.button("Rematch").click();
    await bo.expectText("Race 2");
    await bo.expectPhase("racing");
    await bo.expectBoard(deal);
    await bo.resign();
    await bo.expectPhase("over");
    await server.restart();
    await bo.expectText("A rematch calls it back");
    await bo.button("Rematch").click();
    await bo.expectPhase("racing");
    await expect(botsIn(bo, ".gallery")).toHaveText("Ghost of Ada");
    await bo.expectBoard(deal);
  });
});

test.describe("with no bot to spare", () => {
  test.use({ flags: "--max-bots 1" });

  test("the home page says so", async ({ visit, server }) => {
    const { racers } = await socketRoom(server, { count: 1 });
    await racers[0].ask({ type: "add_bot", level: 1 }, "room");
    const bo = await visit("/");
    await bo.button("Race a bot").click();
    await bo.expectText("All of the server's bots are racing");
    await expect(bo.button("Race a bot")).toBeEnabled();
  });
});

test.describe("an exhibition", () => {
  test.use({ flags: "--exhibition" });

  test("cannot be joined, and fills the TV until people race", async ({ visit, server }) => {
    const fan = await visit("/watch");
    await expect(botsIn(fan, ".live-card")).toHaveCount(2);
    await expect(fan.page.getByRole("link", { name: "Join" })).toHaveCount(0);
    await fan.page.goto(new URL("tv", server.url).href);
    await fan.expectPhase("racing");
    await expect(botsIn(fan, ".gallery")).toHaveCount(2);
    await startSockets((await socketRoom(server, { listed: true })).racers);
    await fan.expectText(/^Ada$/);
    await expect(botsIn(fan, ".gallery")).toHaveCount(0);
  });
});
