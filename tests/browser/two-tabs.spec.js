import { expect, start, startAgainstSocket, test } from "./support/fixtures.js";
import { SocketPlayer, socketRoom } from "./support/socket-player.js";

test("a second tab can race the first by link, also after a reload", async ({ visit }) => {
  const first = await visit();
  const second = await visit(await first.invite(), { tabOf: first });
  await second.button("Play as a second player").click();
  await start(first, second);
  await second.page.reload();
  await second.expectPhase("racing");
  await second.press(await second.solution());
  await second.expectHeadline("You win!");
  await first.expectText("left to finish");
});

test("a second tab can race the first by quick match", async ({ visit }) => {
  const first = await visit();
  await first.queue();
  await first.expectText("Looking for a 3×3 rival");
  const second = await visit("/", { tabOf: first });
  await second.queue();
  await second.button("Play as a second player").click();
  for (const tab of [first, second]) await tab.expectPhase("racing");
  expect(await second.board()).toBe(await first.board());
});

test("Continue here moves a race to the new tab, and the old one asks", async ({ visit }) => {
  const first = await visit();
  const link = await first.invite();
  const rival = await visit(link);
  await start(first, rival);
  await first.wander(3);
  await rival.expectText("3 moves");
  const board = await first.board();

  const second = await visit(link, { tabOf: first });
  await second.button("Continue here").click();
  await second.expectPhase("racing");
  expect(await second.board()).toBe(board);
  await first.expectText("Another tab took over");
  await second.wander(1);
  await rival.expectText("4 moves");

  await first.button("Continue here").click();
  await second.expectText("Another tab took over");
  await first.expectText("4 moves");
});

test("pressing Race with a race unfinished leads back to it", async ({ visit, server }) => {
  const first = await visit();
  const { link, rival } = await startAgainstSocket(first, server);
  const second = await visit("/", { tabOf: first });
  await first.page.close();
  await expect.poll(() => rival.room.seats[0].connected).toBe(false);
  await second.queue();
  await second.button("Return to your race").click();
  await second.expectPhase("racing");
  expect(second.page.url()).toBe(link);
});

test("Continue here leads on to the link once the other race is over", async ({
  visit,
  server,
}) => {
  const first = await visit();
  const { rival } = await startAgainstSocket(first, server);
  const token = await first.page.evaluate(
    () => JSON.parse(localStorage["tilerace.identity"]).token,
  );
  const { code } = await socketRoom(server, { count: 1 });
  const second = await visit("/learn", { tabOf: first });
  await first.page.close();
  await expect.poll(() => rival.room.seats[0].connected).toBe(false);
  await second.page.goto(new URL(`r/${code}`, server.url).href);
  await second.expectText("You are still in a race");

  const elsewhere = await SocketPlayer.connect(server, undefined, token);
  await elsewhere.join(rival.room.code);
  await elsewhere.leave();
  await second.button("Return to your race").click();
  await expect(second.button("Ready")).toBeVisible();
  expect(second.page.url()).toContain(code);
});

test("a seat that was refused for another tab's sake is offered again", async ({
  visit,
  server,
}) => {
  const first = await visit();
  await first.queue();
  await first.expectText("Looking for a 3×3 rival");
  const { code } = await socketRoom(server, { count: 1 });
  const second = await visit(`/r/${code}/watch`, { tabOf: first });
  await second.button("Take a seat").click();
  await second.expectText("another tab");
  await first.page.close();
  await expect(async () => {
    const take = second.button("Take a seat");
    if (await take.isVisible()) await take.click({ timeout: 1000 });
    await expect(second.button("Ready")).toBeVisible({ timeout: 2000 });
  }).toPass();
});
