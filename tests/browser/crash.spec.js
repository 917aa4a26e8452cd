import { expect, meet, SERVER_AWAY, start, test, wiretap } from "./support/fixtures.js";
import { SOLVED } from "./support/player.js";

test.use({ expectedErrors: SERVER_AWAY });

const board = "8 6 7/2 5 4/3 0 1";

/** Solves the board, and gives how many moves that took. */
async function finish(player) {
  const moves = await player.solution();
  await player.press(moves);
  await expect(player.figure("Moves")).toBeVisible();
  return moves.length;
}

async function storedRace(server, { page }) {
  const link = page.getByRole("link", { name: /replay/i, includeHidden: true }).first();
  await expect(link).toHaveAttribute("href", /\/races\//);
  const id = (await link.getAttribute("href")).split("/").at(-1);
  return (await fetch(new URL(`api/races/${id}`, server.url))).json();
}

test("a race outlives kill -9 with every move, also after a reload", async ({ visit, server }) => {
  const { host, guest, link } = await meet(visit);
  await start(host, guest);
  const fan = await visit(`${link}/watch`);
  await fan.expectPhase("racing");
  await host.wander(5);
  await guest.wander(3);
  await host.expectToSee(await guest.board());
  // Without its own copy, the reloaded page has only what the server's answer to `join` gave it.
  await guest.page.addInitScript(() => {
    for (const store of [sessionStorage, localStorage]) store.removeItem("tilerace.attempt");
  });
  await guest.page.reload();
  await guest.expectPhase("racing");

  await server.kill();
  await host.expectText("Reconnecting");
  await host.wander(2);
  const boards = [await host.board(), await guest.board()];
  await server.restart();

  await guest.expectText("7 moves");
  await host.expectText("3 moves");
  await guest.expectToSee(boards[0]);
  await host.expectToSee(boards[1]);
  await fan.expectToSee(...boards);
  const counts = [7 + (await finish(host)), 3 + (await finish(guest))];
  await host.expectHeadline("You win!");
  await guest.expectHeadline("You came 2nd");
  await fan.expectPhase("over");
  await fan.expectToSee(SOLVED, SOLVED);

  const race = await storedRace(server, host);
  expect(race.standings.map(({ solution }) => solution.length)).toEqual(counts);
  await fan.page.goto(new URL(`races/${race.id}`, server.url).href);
  await fan.expectText("The server restarted during this race");
});

test("a page that is away during a crash brings its moves back", async ({ visit, server }) => {
  const { host, guest } = await meet(visit);
  await start(host, guest);
  await host.wander(4);
  await guest.expectText("4 moves");
  await host.page.reload();
  await host.expectPhase("racing");
  const reached = await host.board();
  const address = host.page.url();
  await host.page.goto("about:blank");
  await server.restart();
  await host.page.goto(address);
  await host.expectPhase("racing");
  await host.expectBoard(reached);
  await host.wander(1);
  await guest.expectText("5 moves");
});

test("more moves than a message or the pace allows are all sent again", async ({
  visit,
  server,
}) => {
  const tap = wiretap({ board });
  const { host, guest } = await meet(visit, { prepare: tap.prepare });
  await start(host, guest);
  await server.kill();
  await host.page.evaluate(() => {
    for (let count = 0; count < 1101; count++) {
      const key = count % 2 ? "ArrowUp" : "ArrowDown";
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code: key, bubbles: true }));
    }
  });
  await server.restart();
  await guest.expectText("1,101 moves");
  await guest.expectToSee(await host.board());
  const lengths = tap.sent.map(({ moves = "" }) => moves.length);
  expect(Math.max(...lengths)).toBe(1000);
});

test("a waiting room's link and photo outlive a crash", async ({ visit, server }) => {
  const host = await visit("/");
  const link = await host.invite();
  const { token } = await host.page.evaluate(() => JSON.parse(localStorage["tilerace.identity"]));
  const upload = await fetch(`${link.replace("/r/", "/api/rooms/")}/photo`, {
    method: "PUT",
    headers: { authorization: `Bearer ${token}` },
    body: await host.page.screenshot(),
  });
  expect(upload.status).toBe(200);
  await expect(host.lobby.getByAltText("The picture")).toBeVisible();

  await server.restart();
  const guest = await visit(link);
  await expect(host.button("Ready")).toBeVisible();
  await expect(host.page.locator(".banner")).toBeEmpty();
  await start(guest, host);
  await expect(guest.ownBoard).toHaveAttribute("data-picture", "shown");
});

test("whoever solves first during an outage wins, though back last", async ({ visit, server }) => {
  const { host, guest } = await meet(visit);
  await start(host, guest);
  await server.kill();
  for (const player of [host, guest]) await player.press(await player.solution());
  const address = host.page.url();
  await host.page.goto("about:blank");
  await server.restart();
  await guest.expectText("Solved! Waiting for");
  const fan = await visit(`${address}/watch`);
  await fan.expectText("who may have solved too");
  await guest.page.getByRole("link", { name: "Tilerace" }).click();
  await guest.button("Leave").click();
  await guest.expectText("The result is not in yet");
  await guest.button("Stay in the race").click();
  await guest.page.getByRole("link", { name: "Return to your race" }).click();
  await host.page.goto(address);
  await host.expectHeadline("You win!");
  await guest.expectHeadline("You came 2nd");
});

test.describe("with a long countdown", () => {
  test.use({ countdown: "1h" });

  test("a quick match that a crash calls off can be readied again, or left", async ({
    visit,
    server,
  }) => {
    const players = [await visit("/"), await visit("/")];
    for (const player of players) await player.queue();
    for (const player of players) await player.expectPhase("countdown");
    await server.restart();
    for (const player of players) await player.expectText("The server restarted");
    for (const player of players) await player.button("Ready").click();
    for (const player of players) await player.expectPhase("countdown");

    await server.restart();
    await players[0].button("New rival").click();
    await players[1].expectText("Your rival has left");
    await players[1].button("New rival").click();
    for (const player of players) await player.expectPhase("countdown");
  });
});
