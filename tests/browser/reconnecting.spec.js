import { expect, meet, raceOn, start, test, wiretap } from "./support/fixtures.js";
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

/** Makes one move that counts, and then one that is changed on its way to the server. */
async function spoilSecondMove(visit, changes) {
  const { host, guest, tap } = await raceOn(visit, "1 2 3/0 5 6/4 7 8");
  await host.press("U");
  await guest.expectText("1 move");
  const spoilt = [];
  tap.meddle = (message) => {
    if (message.type === "move" && !spoilt.length) spoilt.push(Object.assign(message, changes));
  };
  await host.press("L");
  await expect.poll(() => spoilt).toHaveLength(1);
  return { host, guest };
}

test("after out_of_sync the moves that the server lacks are sent again", async ({ visit }) => {
  const { host, guest } = await spoilSecondMove(visit, { seq: 6 });
  await guest.expectToSee("1 2 3/4 5 6/7 0 8");
  await host.press("L");
  await expect(host.figure("Moves")).toHaveText("3");
});

test("after illegal_move the page takes the server's board, and races on", async ({ visit }) => {
  const { host } = await spoilSecondMove(visit, { moves: "R" });
  await host.expectBoard("1 2 3/4 5 6/0 7 8");
  await host.press("LL");
  await expect(host.figure("Moves")).toHaveText("3");
});

test("a busy answer to hello is retried with the same token", async ({ visit }) => {
  const { host, guest, tap } = await raceOn(visit, "1 2 3/0 5 6/4 7 8");
  await tap.cut();
  const hellos = [];
  tap.meddle = (message, answer) => {
    if (message.type !== "hello" || hellos.push(message) > 2) return;
    answer({ type: "error", code: "busy", message: "The database is away." });
  };
  tap.loses = ({ type }) => type === "hello" && hellos.length <= 2;
  tap.mend();
  await host.press("ULL");
  await host.expectHeadline("You win!");
  await guest.expectToSee(await host.board());
  expect(hellos.map(({ token }) => token)).toEqual(Array(3).fill(expect.any(String)));
  expect(new Set(hellos.map(({ token }) => token)).size).toBe(1);
});
