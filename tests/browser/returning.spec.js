import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { SocketPlayer, socketRoom } from "./support/socket-player.js";

const board = "1 2 3/0 5 6/4 7 8";
const wayBack = ({ page }) => page.getByRole("link", { name: "Return to your race" });

async function quickMatch(visit, server) {
  const [ada, rival] = [await visit(), await SocketPlayer.connect(server, "Bo")];
  await ada.queue();
  await rival.queue();
  return { ada, rival };
}

test("a new tab offers the race that another holds, and takes it with one press", async ({
  race,
  visit,
}) => {
  const { player, link } = await race({ board });
  await player.press("U");
  const second = await visit("/learn", { tabOf: player });
  await wayBack(second).click();
  await second.expectPhase("racing");
  await second.expectBoard("1 2 3/4 5 6/0 7 8");

  const third = await visit(link, { tabOf: player });
  await third.expectText("Your race is open in another tab");
  await expect(third.button("Continue here")).toBeFocused();
});

test.describe("after a crash", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("a new tab delivers the solve of one that was closed", async ({ race, visit, server }) => {
    const { player, rival } = await race({ board });
    await server.kill();
    await player.press("ULL");
    await player.page.close();
    await server.restart();
    const again = await SocketPlayer.connect(server, undefined, rival.token);
    await again.join(rival.room.code);
    const second = await visit("/", { tabOf: player });
    await expect(wayBack(second)).toContainText("Your clock kept running");
    await wayBack(second).click();
    await expect.poll(() => again.room.seats[1].outcome).toBe("solved");
  });
});

test("a room that has closed shows the result that came meanwhile", async ({ visit, server }) => {
  const { ada, rival } = await quickMatch(visit, server);
  await ada.expectPhase("racing");
  await ada.press(await ada.solution());
  await expect
    .poll(() => rival.room.isClosing || rival.received.at(-1).type === "finished")
    .toBe(true);
  const link = ada.page.url();
  const { token } = await ada.page.evaluate(() => JSON.parse(localStorage["tilerace.identity"]));
  await ada.page.goto("about:blank");
  await rival.leave();
  // In place of the grace running out.
  const double = await SocketPlayer.connect(server, undefined, token);
  await double.join(rival.room.code);
  await double.leave();

  await ada.page.goto(link);
  await ada.expectHeadline("You win");
  await expect(ada.figure("Time")).toHaveText(/^\d+\.\d{3}$/);
  await ada.expectText("The room has closed");
  await expect(ada.page.getByRole("link", { name: "Replay" })).toBeVisible();
  await ada.button("New race").click();
  await ada.expectText("Looking for a 3×3 rival");
});

test("a spectator is told that the room has closed, also after a reload", async ({
  visit,
  server,
}) => {
  const racers = [
    await SocketPlayer.connect(server, "Al"),
    await SocketPlayer.connect(server, "Bo"),
  ];
  for (const racer of racers) await racer.queue();
  await racers[0].expectPhase("racing");
  const fan = await visit(`/r/${racers[0].room.code}/watch`);
  await fan.expectPhase("racing");
  for (const racer of racers) await racer.leave();
  const heading = fan.page.getByRole("heading", { name: "This room has closed" });
  await expect(heading).toBeVisible();
  await fan.page.reload();
  await expect(heading).toBeVisible();
});

test("a removed player who reloads is promised no seat", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { count: 1 });
  const ada = await visit(`/r/${code}`);
  await expect.poll(() => racers[0].room.seats).toHaveLength(2);
  racers[0].send({ type: "remove", player: racers[0].room.seats[1].player.id });
  await ada.expectText("removed you");
  await ada.page.reload();
  await ada.expectText("removed you");
  await expect(ada.page.getByText(/will get a seat/)).toHaveCount(0);
});

test.describe("in a long countdown", () => {
  test.use({ countdown: "1h" });

  test("a reload that calls a quick match off goes back to the queue", async ({
    visit,
    server,
  }) => {
    const { ada, rival } = await quickMatch(visit, server);
    await ada.expectPhase("countdown");
    const link = ada.page.url();
    await ada.page.goto("about:blank");
    await expect.poll(() => rival.received.at(-1).type).toBe("queued");
    await rival.leave();
    await ada.page.goto(link);
    await ada.expectText("Looking for a 3×3 rival");
  });
});
