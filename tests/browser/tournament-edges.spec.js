/** A tournament beside its main path: other pages, reloads, restarts, and the organisers' powers. */
import { expectAccessible } from "./support/axe.js";
import { expectToFitEverywhere, useScreen } from "./support/fit.js";
import { expect, SERVER_AWAY, startAgainstSocket, test } from "./support/fixtures.js";
import { SocketPlayer } from "./support/socket-player.js";
import {
  enterAs,
  enterSockets,
  makeTournament,
  ownCard,
  solveOnPage,
  solveOnSocket,
  standingsOf,
} from "./support/tournament.js";

/** Ana on a page and Bo on a socket, before the start. */
async function gather(visit, server, settings) {
  const cup = await makeTournament(server, { rounds: 2, ...settings });
  const ana = await visit(cup.path);
  await enterAs(ana, "Ana");
  const [bo] = await enterSockets(server, cup.code, ["Bo"]);
  return { cup, ana, bo };
}

test("a race finds its entrant on another page, and again after a reload", async ({
  visit,
  server,
}) => {
  const { cup, ana } = await gather(visit, server);
  await ana.page.getByRole("link", { name: "Tilerace home" }).click();
  await ana.page.getByRole("link", { name: "Practice" }).first().click();
  await ana.page.reload();
  await ana.expectText("You will be called for your next race");
  await cup.start();
  await ana.expectPhase("racing");
  expect(ana.page.url()).toContain(cup.path);
  await ana.wander(3);
  const board = await ana.board();
  await ana.page.reload();
  await ana.expectPhase("racing");
  await ana.expectBoard(board);
  await solveOnPage(ana);
  await ana.expectHeadline("1st in your heat");
});

test("Back in mid-race keeps the way to the race in sight, however far home is scrolled", async ({
  visit,
  server,
}) => {
  const cup = await makeTournament(server);
  await enterSockets(server, cup.code, ["Bo"]);
  const ana = await visit("/", { viewport: { width: 360, height: 400 } });
  const { page } = ana;
  await page.getByLabel("Room or tournament code").fill(cup.code);
  await page.keyboard.press("Enter");
  await enterAs(ana, "Ana");
  await cup.start();
  await ana.expectPhase("racing");
  await page.goBack();
  const way = page.getByRole("link", { name: "Return to your race" });
  await expect(way).toBeInViewport({ ratio: 1 });
  await ana.button("Race a bot").scrollIntoViewIfNeeded();
  await expect(page.getByRole("link", { name: "Tilerace home" })).not.toBeInViewport();
  await expect(way).toBeInViewport({ ratio: 1 });
  await way.click();
  await ana.expectPhase("racing");
});

test("a call ends a race with a bot, and one with a person is told of it", async ({
  visit,
  server,
}) => {
  const { cup, ana, bo } = await gather(visit, server, {
    format: "knockout",
    first_to: 2,
    break_ms: 600_000,
  });
  await ana.page.getByRole("link", { name: "Tilerace home" }).click();
  await ana.button("Race a bot").click();
  await ana.expectPhase("racing");
  await cup.start();
  await expect(ana.page).toHaveURL(new RegExp(cup.path));
  await solveOnPage(ana);
  bo.resign();
  await ana.expectHeadline("You win");

  await ana.page.getByRole("link", { name: "Tilerace home" }).click();
  await startAgainstSocket(ana, server);
  const audience = await visit(cup.path);
  await ana.expectText("Your tournament race is waiting");
  const side = audience.page.locator(".match-side", { hasText: "Ana" });
  await expect(side.getByRole("img")).toHaveAccessibleName("Not here");
  const countdown = audience.page.getByText(/^Forfeit in \d+\ss$/);
  await expect(countdown).not.toHaveText(await countdown.textContent());
  await ana.resign();
  await expect(ana.page).toHaveURL(new RegExp(cup.path));
  await ana.expectPhase("racing");
});

test("a call does not cost an entrant their one attempt", async ({ visit, server }) => {
  const { cup, ana } = await gather(visit, server, { format: "knockout" });
  await ana.page.getByRole("link", { name: "Tilerace home" }).click();
  await ana.button("3×3").click();
  await ana.button("Challenge a friend").click();
  await ana.button("Start").click();
  await ana.expectPhase("racing");
  await cup.start();
  await ana.expectText("Your tournament race is waiting");
  await ana.press(await ana.solution());
  await expect(ana.page).toHaveURL(new RegExp(cup.path));
  await ana.expectPhase("racing");
});

test("the field keeps a heat that has ended, and a round that is run again says so", async ({
  visit,
  server,
}) => {
  const cup = await makeTournament(server, { break_ms: 600_000 });
  const names = Array.from({ length: 17 }, (_, index) => `Racer ${index}`);
  const [winner, ...rest] = await enterSockets(server, cup.code, names);
  const audience = await visit(cup.path);
  await cup.start();
  await solveOnSocket(winner);
  for (const racer of rest.filter(({ room }) => room.code === winner.room.code)) racer.resign();
  await expect.poll(async () => (await cup.view()).matches[0].decided_by).toBe("races");
  await solveOnSocket(rest.at(-1));
  await audience.expectText("Solved: 2 of 17");
  await expect(audience.page.locator(".field-leaders li").first()).toContainText("Racer 0");
  await cup.act("rerun_round");
  await audience.expectText("Round 1 of 5: called off, and to be run again.");
});

test("an entrant who is back after the start is told so, beside the race as it stands", async ({
  visit,
  server,
}) => {
  const { cup, ana, bo } = await gather(visit, server);
  await ana.page.goto("about:blank");
  await expect.poll(async () => (await cup.view()).present).toBe(1);
  await cup.start();
  await expect.poll(() => bo.room?.phase(performance.now())).toBe("racing");
  await ana.page.addInitScript(() => {
    new MutationObserver(() => {
      window.saidGetReady ||= /Get ready/.test(document.querySelector(".field-race")?.textContent);
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await ana.page.goto(new URL(cup.path, server.url).href);
  await expect(ownCard(ana)).toContainText("began without you. Stay here for the next round.");
  await ana.expectText("Solved: 0 of 1");
  expect(await ana.page.evaluate(() => window.saidGetReady)).toBe(false);

  // The overlay's header alone names the round.
  await ana.page.goto(new URL(`${cup.path}/overlay`, server.url).href);
  await ana.expectText("Round 1 of 2");
  await expect(ana.page.locator(".hud-label")).toContainText("3×3 · Heat");
});

test("an entry that is made before there is a socket is sent once there is", async ({
  visit,
  server,
}) => {
  const cup = await makeTournament(server);
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  const prepare = (page) =>
    page.routeWebSocket(/ws$/, (socket) => opened.then(() => socket.connectToServer()));
  const ana = await visit(cup.path, { prepare });
  await ana.page.getByLabel("Your name in this tournament").fill("Ana");
  await ana.button("Enter").click();
  await ana.expectText("You will be entered");
  open();
  await expect(ownCard(ana)).toContainText("Ana");
});

test("a hidden tab is called by its title", async ({ visit, server }) => {
  const { cup, ana } = await gather(visit, server);
  await ana.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await cup.start();
  await expect(ana.page).toHaveTitle(/Get ready|Go/);
});

test.describe("when the server is killed", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("the page of an entrant races on with nothing pressed", async ({ visit, server }) => {
    const { cup, ana, bo } = await gather(visit, server, { break_ms: 600_000 });
    await cup.start();
    await solveOnSocket(bo);
    await solveOnPage(ana);
    await expect(ownCard(ana)).toContainText("1 point");
    await server.restart();
    await cup.act("pause");
    await cup.act("resume");
    await solveOnPage(ana);
    await expect.poll(() => standingsOf(ana)).toContain("2 Bo 2");
  });
});

test("the referee link gives another device control, and rulings show to all", async ({
  visit,
  server,
}) => {
  const { cup, ana, bo } = await gather(visit, server, { break_ms: 600_000 });
  await expect(ana.button("Manage")).toBeHidden();
  const referee = await visit(`${cup.path}#key=${cup.key}`);
  await referee.button("Start now").click();
  expect(referee.page.url()).not.toContain(cup.key);
  await solveOnSocket(bo);
  await solveOnPage(ana);
  await expect.poll(() => standingsOf(referee)).toEqual(["1 Bo 2", "2 Ana 1"]);

  await referee.page.reload();
  await referee.page.locator(".tournament-standings").getByRole("button", { name: "Bo" }).click();
  const dialog = referee.page.getByRole("dialog", { name: "Manage" });
  await expectAccessible(referee.page);
  await dialog.getByLabel("Ruling").selectOption("Disqualify");
  await dialog.getByLabel("Reason, which").fill("<i>A solver</i>");
  await referee.button("Disqualify").click();
  await ana.expectText(/Bo\W* was disqualified\. Reason: \W?<i>A solver<\/i>/);
  await expect.poll(async () => (await standingsOf(ana))[0]).toMatch(/^1 Ana/);

  await dialog.getByLabel("Every entrant sees this").fill("Lunch");
  await referee.button("Post").click();
  await ana.expectText("Lunch");
  await referee.button("Cancel the tournament").click();
  await referee.button("Sure?").click();
  await ana.expectText("Cancelled");
});

test("a disqualification in mid-race ends that race on every screen", async ({ visit, server }) => {
  const { cup, ana } = await gather(visit, server, { format: "knockout", break_ms: 600_000 });
  const [cy, di] = await enterSockets(server, cup.code, ["Cy", "Di"]);
  const [audience, overlay] = [await visit(cup.path), await visit(`${cup.path}/overlay`)];
  // Cy races elsewhere and keeps the other semi-final waiting, so the screens have none to turn to.
  for (const racer of [cy, await SocketPlayer.connect(server, "Ed")]) await racer.queue();
  await expect.poll(() => cy.room?.phase(performance.now())).toBe("racing");
  await cup.start();
  for (const screen of [audience, overlay]) await screen.expectText("Race in progress");

  await cup.act("disqualify", { player: di.id });
  await expect(ownCard(ana)).toContainText("You are through");
  await expect(audience.page.locator(".live-match")).toBeHidden();
  await expect(overlay.page.locator(".gallery")).toBeHidden({ timeout: 4000 });
  const [titles, rows] = ["h2", "li"].map((part) => overlay.page.locator(`.stream-lists ${part}`));
  await expect(rows).toHaveText([/Ana ✓ForfeitDi/, /Bo0–0Cy/]);

  await cup.act("end_round", { round: 1 });
  await expect(titles).toContainText(["Semi-finals", "Final"]);
  await expect(rows.nth(2)).toHaveText("Ana–Bo");
  await cup.act("cancel");
  await expect(titles).toHaveText(["Standings"]);
  await expect(rows.last()).toHaveText("–Didisqualified");
});

test("a referee awards a final, whose racers had given names and time to look", async ({
  visit,
  server,
}) => {
  const terms = { format: "knockout", generated_names: true, inspection_ms: 15_000 };
  const cup = await makeTournament(server, terms);
  const entrant = await visit(cup.path);
  await expect(entrant.page.getByLabel("Your name in this tournament")).toBeHidden();
  await entrant.button("Enter").click();
  const name = await ownCard(entrant).locator(".own-who bdi").textContent();
  await enterSockets(server, cup.code, ["Rude name"]);
  const referee = await visit(`${cup.path}#key=${cup.key}`);
  await referee.button("Start now").click();
  await entrant.expectPhase("inspection");
  await expect(referee.page.locator(".bracket")).toContainText(name);
  await expect(referee.page.locator("main")).not.toContainText("Rude name");

  await referee.button("Manage").click();
  await referee.page.getByLabel(/^Entrant/).selectOption({ label: name });
  await referee.page.getByLabel("Ruling").selectOption("award");
  await referee.button("Award their match").click();
  await expect(ownCard(entrant)).toContainText("1st");
  await expect(ownCard(entrant)).toContainText("You are the champion!");
  await expect(entrant.page.locator(".match-notes")).toHaveText("Awarded");
});

test.describe("a tournament that is not there", () => {
  test.use({ expectedErrors: /status of 404/ });

  test("says so to those who had it open", async ({ visit, server }) => {
    const { cup, ana } = await gather(visit, server);
    const referee = await visit(`${cup.path}#key=${cup.key}`);
    await referee.button("Manage").click();
    await referee.button("Delete the tournament").click();
    await referee.button("Delete it for good?").click();
    await referee.expectText("Make a tournament");
    await ana.expectText("Tournament not found");
  });
});

test("a bracket of 64 is readable on a phone", async ({ visit, server }) => {
  const cup = await makeTournament(server, { format: "knockout", size: "5x5", shuffle: "uniform" });
  await cup.act("fill_with_bots", { entrants: 64 });
  await cup.start();
  const { page } = await visit(cup.path, { viewport: { width: 360, height: 640 } });
  const rounds = page.locator(".bracket h3");
  await expect(rounds).toHaveText(["Round of 64", "Round of 32"]);
  await expect(page.locator(".bracket-round:first-child .match-card")).toHaveCount(32);
  for (let turn = 0; turn < 4; turn++) await page.getByLabel("Later rounds").click();
  await expect(rounds).toHaveText(["Semi-finals", "Final"]);
  await expectToFitEverywhere(page, { ignore: ".live-match bdi" });

  // It follows the rounds, also when it was once wide enough for them all.
  await useScreen(page, [1600, 400, 100]);
  await cup.act("pause");
  await cup.act("end_round", { round: 1 });
  await expect(rounds).toHaveCount(6);
  await cup.act("resume");
  await expect(page.locator(".tournament-status")).toHaveText("Round of 32");
  await expect(page.locator(".live-match")).toBeVisible();
  await useScreen(page, [360, 640, 100]);
  await expect(rounds).toHaveText(["Round of 32", "Round of 16"]);
});
