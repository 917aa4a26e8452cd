import { expect, meet, start, test, wiretap } from "./support/fixtures.js";
import { startServer } from "./support/server.js";

test("a reload in mid-race goes on from the last move", async ({ visit }) => {
  const { host, guest } = await meet(visit);
  await start(host, guest);
  await host.wander(5);
  const board = await host.board();

  await host.page.reload();
  await host.expectPhase("racing");
  expect(await host.board()).toBe(board);
  const rest = await host.solution();
  await host.press(rest);
  await host.expectHeadline("You win!");
  await expect(host.figure("Moves")).toHaveText(`${5 + rest.length}`);
});

test("moves made offline count, even across a reload", async ({ visit }) => {
  const tap = wiretap();
  const { host, guest } = await meet(visit, { prepare: tap.prepare });
  await start(host, guest);
  await host.wander(2);
  await tap.cut();
  await host.expectText("Reconnecting");
  await guest.expectText("Connection lost");
  await host.wander(5);
  const board = await host.board();

  await host.page.reload();
  tap.mend();
  await guest.expectText("7 moves");
  await guest.expectToSee(board);
  expect(await host.board()).toBe(board);
});

test("a solve made offline arrives when the line is back", async ({ visit }) => {
  const tap = wiretap();
  const { host, guest } = await meet(visit, { prepare: tap.prepare });
  await start(host, guest);
  await tap.cut();
  await host.press(await host.solution());
  await host.expectText("Checking your time");
  tap.mend();
  await host.expectHeadline("You win!");
  await expect(host.page.locator(".banner")).toBeEmpty();
});

test("a solve that gets lost is sent again", async ({ visit }) => {
  const tap = wiretap();
  const { host, guest } = await meet(visit, { prepare: tap.prepare });
  await start(host, guest);
  const moves = await host.solution();
  const carriesSolve = ({ type, seq, moves: part }) =>
    type === "move" && seq + part.length === moves.length;
  tap.loses = (message) => message === tap.sent.find(carriesSolve);
  await host.press(moves);
  await host.expectHeadline("You win!");
  expect(tap.sent.filter(carriesSolve).length).toBeGreaterThan(1);
});

test.describe("while the server is away", () => {
  test.use({ expectedErrors: /WebSocket connection to .* failed/ });

  test("the page says so, and then rejoins the queue by itself", async ({ visit, server }) => {
    const ada = await visit();
    await ada.queue();
    await ada.expectText("Looking for a 3×3 rival");
    // The room view is fetched in the background, and must not be cut off.
    await ada.page.waitForLoadState("networkidle");
    await server.stop("SIGTERM");
    await ada.expectText("The server is restarting");
    const next = await startServer({ port: server.port });
    try {
      await ada.expectText("Looking for a 3×3 rival");
    } finally {
      await next.stop();
    }
  });
});
