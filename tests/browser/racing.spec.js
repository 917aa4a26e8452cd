import { expect, meet, start, test } from "./support/fixtures.js";
import { SOLVED } from "./support/player.js";

test("two race to a result by key and by click while a third watches", async ({ visit }) => {
  const [ada, bo] = [await visit(), await visit()];
  await ada.rename("Ada");
  await ada.queue();
  await ada.expectText("Looking for a 3×3 rival");
  await bo.queue();
  await ada.expectPhase("racing");
  await bo.expectPhase("racing");
  const deal = await ada.board();
  expect(deal).not.toBe(SOLVED);
  expect(await bo.board()).toBe(deal);

  const watcher = await visit(`${ada.page.url()}/watch`);
  await watcher.expectToSee(deal, deal);
  const moves = await ada.solution();
  await ada.press(moves.slice(0, -1));
  await bo.expectToSee(await ada.board());
  await expect.poll(() => watcher.otherBoards()).toContain(await ada.board());

  await ada.press(moves.slice(-1));
  await ada.expectHeadline("You win!");
  await bo.expectText(/Ada.* won\. \d+ s left to finish/);
  await bo.point(moves);
  await bo.expectHeadline("You came 2nd");
  await watcher.expectHeadline(/Ada.* wins/);
  await watcher.expectToSee(SOLVED, SOLVED);

  await expect(ada.figure("Moves")).toHaveText(`${moves.length}`);
  await expect(ada.figure("Margin")).toHaveText(/^−\d/);
  await expect(bo.figure("Margin")).toHaveText(/^\+\d/);
  await expect(ada.page.locator("#announcer")).toContainText("You win!");
  const time = await ada.figure("Time").textContent();
  await expect(ada.page.locator(".clock")).toHaveText(time.slice(0, -1));
  await ada.press("RD");
  expect(await ada.board()).toBe(SOLVED);
});

test("a resigned board stays playable, and Enter takes the rematch", async ({ visit }) => {
  const { host, guest } = await meet(visit);
  await start(host, guest);
  await guest.resign();
  await guest.expectHeadline("You resigned");
  await host.expectText("Your rival is out");
  await host.press(await host.solution());
  await guest.expectPhase("over");

  await guest.button("Finish my board").click();
  await guest.point(await guest.solution());
  expect(await guest.board()).toBe(SOLVED);
  await expect(guest.figure("Moves")).toHaveText("0");

  await host.expectPhase("over");
  await host.page.keyboard.press("Enter");
  await guest.expectText("is ready to race");
  await guest.page.keyboard.press("Enter");
  for (const player of [host, guest]) await player.expectPhase("racing");
  await host.expectText("Race 2");
  await guest.expectText("1 won");
  await guest.wander(3);
  await host.expectToSee(await guest.board());
  await host.expectText("3 moves");
});

test("when a rival leaves, the result says so and offers a new one", async ({ visit }) => {
  const [ada, bo] = [await visit(), await visit()];
  for (const player of [ada, bo]) await player.queue();
  for (const player of [ada, bo]) await player.expectPhase("racing");
  await bo.page.getByRole("link", { name: "Tilerace home" }).click();
  await bo.button("Leave").click();
  await bo.button("Leave the race").click();
  await ada.expectText("Your rival is out");
  await ada.press(await ada.solution());
  await ada.expectText("Your rival has left");
  await ada.button("New rival").click();
  await ada.expectText("Looking for a 3×3 rival");
  await bo.queue();
  await ada.expectPhase("racing");
});

test.describe("during a long countdown", () => {
  test.use({ countdown: "60s" });

  test("the board is blank, and losing the rival goes back to the queue", async ({ visit }) => {
    const [ada, bo] = [await visit(), await visit()];
    for (const player of [ada, bo]) await player.queue();
    await ada.expectPhase("countdown");
    await expect(ada.ownBoard).toHaveAttribute("data-state", "blank");
    await expect(ada.page.locator("#announcer")).toHaveText(/^\d+$/);
    await bo.page.close();
    await ada.expectText("Your rival left before the start");
  });
});
