import { expect, meet, SERVER_AWAY, start, test, wiretap } from "./support/fixtures.js";

test("a reload in mid-race goes on from the last move", async ({ race }) => {
  const { player } = await race();
  await player.wander(5);
  const board = await player.board();

  await player.page.reload();
  await player.expectPhase("racing");
  expect(await player.board()).toBe(board);
  const rest = await player.solution();
  await player.press(rest);
  await player.expectHeadline("You win!");
  await expect(player.figure("Moves")).toHaveText(`${5 + rest.length}`);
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

test("a solve made offline arrives when the line is back", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({}, { tap });
  await tap.cut();
  await player.press(await player.solution());
  await player.expectText("Checking your time");
  tap.mend();
  await player.expectHeadline("You win!");
  await expect(player.page.locator(".banner")).toBeEmpty();
});

test("a solve that gets lost is sent again", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({}, { tap });
  const moves = await player.solution();
  const carriesSolve = ({ type, seq, moves: part }) =>
    type === "move" && seq + part.length === moves.length;
  tap.loses = (message) => message === tap.sent.find(carriesSolve);
  await player.press(moves);
  await player.expectHeadline("You win!");
  expect(tap.sent.filter(carriesSolve).length).toBeGreaterThan(1);
});

test.describe("while the server is away", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("the page says so, and then rejoins the queue by itself", async ({ visit, server }) => {
    const ada = await visit();
    await ada.queue();
    await ada.expectText("Looking for a 3×3 rival");
    await server.kill("SIGTERM");
    await ada.expectText("The server is restarting");
    await ada.expectText("Joining the queue");
    await server.restart();
    await ada.expectText("Looking for a 3×3 rival");
  });
});

/** Makes one move that counts, and then one that is changed on its way to the server. */
async function spoilSecondMove(race, changes) {
  const tap = wiretap();
  const { player, rival } = await race({ board: "1 2 3/0 5 6/4 7 8" }, { tap });
  await player.press("U");
  await rival.expectToSee("1 2 3/4 5 6/0 7 8");
  const spoilt = [];
  tap.meddle = (message) => {
    if (message.type === "move" && !spoilt.length) spoilt.push(Object.assign(message, changes));
  };
  await player.press("L");
  await expect.poll(() => spoilt).toHaveLength(1);
  return { player, rival };
}

test("after out_of_sync the moves that the server lacks are sent again", async ({ race }) => {
  const { player, rival } = await spoilSecondMove(race, { seq: 6 });
  await rival.expectToSee("1 2 3/4 5 6/7 0 8");
  await player.press("L");
  await expect(player.figure("Moves")).toHaveText("3");
});

test("after illegal_move the page takes the server's board, and races on", async ({ race }) => {
  const { player } = await spoilSecondMove(race, { moves: "R" });
  await player.expectBoard("1 2 3/4 5 6/0 7 8");
  await player.press("LL");
  await expect(player.figure("Moves")).toHaveText("3");
});

test("a busy answer to hello is retried with the same token", async ({ race }) => {
  const tap = wiretap();
  const { player, rival } = await race({ board: "1 2 3/0 5 6/4 7 8" }, { tap });
  await tap.cut();
  const hellos = [];
  tap.meddle = (message) => {
    if (message.type !== "hello" || hellos.push(message) > 2) return;
    tap.tell({ type: "error", code: "busy", message: "The database is away." });
  };
  tap.loses = ({ type }) => type === "hello" && hellos.length <= 2;
  tap.mend();
  await player.press("ULL");
  await player.expectHeadline("You win!");
  await rival.expectToSee(await player.board());
  expect(hellos.map(({ token }) => token)).toEqual(Array(3).fill(expect.any(String)));
  expect(new Set(hellos.map(({ token }) => token)).size).toBe(1);
});
