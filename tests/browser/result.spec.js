import { expectAccessible } from "./support/axe.js";
import { expectToFit, expectToFitEverywhere, LONG_NAMES } from "./support/fit.js";
import { expect, SERVER_AWAY, test, wiretap } from "./support/fixtures.js";
import { SocketPlayer, socketRoom, startSockets } from "./support/socket-player.js";

const NEAR = "1 2 3/0 5 6/4 7 8";
const PHONE = { width: 360, height: 640 };

const replayLink = ({ result }) => result.getByRole("link", { name: "Replay" });

async function quickMatch(visit, server, prepare) {
  const rival = await SocketPlayer.connect(server, "Bo");
  await rival.queue();
  const ada = await visit("/", { viewport: PHONE, reducedMotion: "reduce", prepare });
  await ada.queue();
  return { ada, rival };
}

async function win(ada, rival) {
  await ada.expectPhase("racing");
  // At a person's pace, or the fair-play rules hold the win.
  await ada.press(await ada.solution(), { holdMs: 20 });
  await ada.expectText("Ratings change when the race ends.");
  rival.resign();
  await ada.expectPhase("over");
}

test("a rated match shows the change, and links to its replay and its racers", async ({
  visit,
  server,
}) => {
  const { ada, rival } = await quickMatch(visit, server);
  await win(ada, rival);
  await ada.expectText("Provisional rating 1662 (+162)");
  await expect(ada.result.getByRole("link", { name: "Bo", exact: true })).toHaveAttribute(
    "href",
    new URL(`players/${rival.id}`, server.url).href,
  );
  await expectAccessible(ada.page);
  await rival.expectPhase("over");
  await replayLink(ada).click();
  await expect(ada.page).toHaveURL(new RegExp(`/races/${rival.room.result.race}$`));
  await expect(ada.page.locator(".replay .board")).toHaveCount(2);
  await ada.page.goBack();
  await ada.expectHeadline("You win!");
  await expect(ada.button("Rematch")).toBeVisible();
});

test("a duel shows both ratings, the score between the two, a chart, and a new best", async ({
  visit,
  server,
}) => {
  const { ada, rival } = await quickMatch(visit, server);
  await expect(ada.page.locator(".seat-rating")).toHaveText(["1500?", "1500?"]);
  const marks = await ada.page
    .locator(".seat .racer-mark")
    .evaluateAll((all) => all.map((mark) => [getComputedStyle(mark).background, mark.innerHTML]));
  for (const side of [0, 1]) expect(marks[0][side]).not.toBe(marks[1][side]);
  // A slow first solve, for the second to beat.
  await ada.expectPhase("racing");
  await expect(ada.page.locator(".clock")).toHaveText(/^[4-9]\./);
  await win(ada, rival);
  await ada.expectText("Your first 3×3 time");
  await ada.expectText("Head to head: you lead 1–0");
  await expect(ada.result.getByRole("listitem")).toContainText(["1662? (+162)", "1338? (−162)"]);
  await expect(ada.result.getByRole("img", { name: /Progress over time of .*Bo/ })).toBeVisible();
  await expectToFitEverywhere(ada.page, { ignore: LONG_NAMES });

  rival.ready();
  await ada.button("Rematch").click();
  await ada.expectPhase("racing");
  await expect(ada.page.locator(".hud")).toContainText("Head to head: you lead 1–0");
  await expect(ada.page.locator(".seat-rating")).toHaveText(["1662?", "1338?"]);
  await win(ada, rival);
  await ada.expectText(/^Personal best, by \d+\.\d{3}$/);
  await expect(ada.page.locator("#announcer")).toContainText("Personal best");
});

test("whoever has finished watches the others, and can ask for the rematch already", async ({
  race,
}) => {
  const { player, rival } = await race(
    { board: NEAR, host: "Wilhelmina Montgomery" },
    { viewport: PHONE },
  );
  await player.press(await player.solution());
  await player.expectHeadline("You win!");
  const watched = player.result.locator(".board");
  await expect(watched).toBeInViewport({ ratio: 1 });
  await rival.play("U");
  await expect(watched).toHaveAccessibleName(/Row 3: gap, 7, 8/);
  await expectToFit(player.page);
  await expectToFitEverywhere(player.page, { ignore: LONG_NAMES });

  await player.button("Rematch").dblclick();
  await expect(player.button("Not yet")).toBeVisible();
  await rival.solve();
  await rival.expectPhase("over");
  rival.ready();
  await player.expectText("Race 2");
});

test("a solve that an outage of one's own held up is explained", async ({ race }) => {
  const tap = wiretap();
  const { player, rival } = await race({ board: NEAR }, { tap });
  await tap.cut();
  await player.press(await player.solution());
  const stoppedAt = await player.stoppedClock();
  await expect
    .poll(() => performance.now() - rival.room.goAt)
    .toBeGreaterThan(1000 * stoppedAt + 1000);
  tap.mend();
  await player.expectText(`Your clock stopped at ${stoppedAt}`);
});

test("a series shows everyone's wins, and its podium stands when the winner leaves", async ({
  visit,
  server,
}) => {
  const { code, racers } = await socketRoom(server, { capacity: 3, first_to: 2 });
  const [ada, other] = racers;
  const cy = await visit(`/r/${code}`, { viewport: PHONE });
  const wins = () => cy.result.getByRole("img", { name: /wins$/ }).evaluateAll(labels);
  const labels = (all) => all.map((one) => one.ariaLabel);
  async function raceOnce(label, winner) {
    await cy.button(label).click();
    await startSockets(racers);
    await cy.expectPhase("racing");
    if (winner === cy) await cy.press(await cy.solution());
    else await winner.solve();
    for (const racer of racers) racer.resign();
    if (winner !== cy) await cy.resign();
    for (const one of [cy, ...racers]) await one.expectPhase("over");
  }

  await raceOnce("Ready", ada);
  await raceOnce("Next race", cy);
  await expect.poll(wins).toEqual(["1 of 2 wins", "1 of 2 wins", "0 of 2 wins"]);
  await raceOnce("Next race", ada);
  await ada.leave();
  other.ready();
  await cy.expectText(/Racer 1.? is ready to race/);
  await cy.expectHeadline(/Ada.? wins the series/);
  const steps = cy.result.getByRole("list", { name: "Podium" }).getByRole("listitem");
  await expect(steps).toHaveText([/^Ada1st 2 wins$/, /2nd 1 win$/, /^Racer 13rd 0 wins$/]);
  await expect(cy.page.getByText("you ahead").filter({ visible: true })).toHaveCount(0);
  await expectAccessible(cy.page);
  await expectToFitEverywhere(cy.page, { ignore: LONG_NAMES });
});

test("a phone shows its racer's own row of a long list", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { count: 12, capacity: 13, board: NEAR });
  const last = await visit(`/r/${code}`, { viewport: PHONE });
  await last.button("Ready").click();
  await startSockets(racers);
  for (const racer of racers) await racer.solve();
  await last.press(await last.solution());
  await last.expectHeadline("You came 13th");
  await expect(last.result.getByRole("listitem").last()).toBeInViewport({ ratio: 0.99 });
});

test.describe("against a bot", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("the next step comes at once, at any level, and again after a restart", async ({
    visit,
    server,
  }) => {
    const ada = await visit("/");
    const rival = ada.page.locator(".stage .gallery .seat-name");
    await ada.button("3×3").click();
    await ada.button("Race a bot").click();
    await ada.expectPhase("racing");
    await ada.resign();
    await ada.page.getByLabel("Bot level").selectOption("2");
    await ada.button("Race this bot").click();
    await ada.expectText("Race 2");
    await expect(rival).toHaveText("Casual Bot");

    await ada.expectPhase("racing");
    await ada.press(await ada.solution());
    // Left alone, the race ends without the bot, which is given two minutes otherwise.
    await expect(replayLink(ada)).toBeVisible();
    await ada.page.setViewportSize(PHONE);
    await expectToFit(ada.page);
    await ada.page.setViewportSize({ width: 667, height: 320 });
    await expect(ada.button("Leave")).toBeInViewport({ ratio: 0.99 });
    const time = await ada.figure("Time").textContent();
    await server.restart();
    await ada.expectText("A rematch calls it back");
    await expect(ada.figure("Time")).toHaveText(time);
    await ada.button("Rematch").click();
    await ada.expectText("Race 3");
    await expect(rival).toHaveText("Casual Bot");
    await ada.expectPhase("racing");
    await server.restart();
    await ada.expectText("Your rival is out");
    await ada.press(await ada.solution());
    await expect(ada.button("Rematch")).toBeVisible();
    await ada.button("Leave").click();
    await expect(ada.button("Race a friend")).toBeVisible();
  });
});

test("a result that is stored late says so, then fills in with nothing shifted", async ({
  visit,
  server,
}) => {
  // The page is told what a slow database would have the server say.
  const tap = wiretap();
  tap.meddle = (message) => {
    const result = message.type === "result" ? message : message.result;
    if (!result) return;
    result.saved = false;
    for (const standing of result.standings) standing.rating = null;
  };
  const { ada, rival } = await quickMatch(visit, server, tap.prepare);
  await win(ada, rival);
  await ada.expectText("Still saving. Ratings will follow.");
  await expect(replayLink(ada)).toBeHidden();
  const places = () =>
    ada.page
      .locator(".result-hero > *, .next-step .actions")
      .evaluateAll((parts) => parts.map((part) => [part.offsetTop, part.offsetHeight]));
  await ada.expectHeadline("You win!");
  const before = await places();
  tap.meddle = () => {};
  tap.ask({ type: "join", room: rival.room.code });
  await ada.expectText("Provisional rating 1662");
  await expect(replayLink(ada)).toBeVisible();
  expect(await places()).toEqual(before);
});

test.describe("in the countdown", () => {
  test.use({ countdown: "60s" });

  test("a rated race is marked as one", async ({ visit, server }) => {
    const { ada } = await quickMatch(visit, server);
    await expect(ada.page.locator(".rated-mark")).toBeVisible();
  });
});

test("a spectator reads a room of 16 on a projector, and the overlay keeps the times up", async ({
  visit,
  server,
}) => {
  const { code, racers } = await socketRoom(server, { count: 16, board: NEAR });
  const watcher = await visit(`/r/${code}/watch`, { viewport: { width: 1280, height: 720 } });
  const overlay = await visit(`/r/${code}/overlay`, { viewport: { width: 1280, height: 720 } });
  await startSockets(racers);
  for (const racer of racers) await racer.solve();
  await watcher.expectText("Only quick matches are rated.");
  const rows = watcher.result.getByRole("listitem");
  await expect(rows).toHaveCount(16);
  for (const row of await rows.all()) await expect(row).toBeInViewport({ ratio: 0.99 });
  const sizeOf = (text) =>
    text.evaluate((one) => Number.parseFloat(getComputedStyle(one).fontSize));
  expect(await sizeOf(watcher.figure("Time"))).toBeGreaterThan(90);
  expect(await sizeOf(rows.first())).toBeGreaterThan(18);
  await expectToFitEverywhere(watcher.page, { ignore: LONG_NAMES });

  racers[1].ready();
  await racers[0].leave();
  await expect(overlay.page.locator(".gallery .board")).toHaveCount(15);
  const times = overlay.page.getByRole("list", { name: "Standings" }).getByRole("listitem");
  await expect(times).toHaveText(Array(16).fill(/\d\.\d{3}$/));
  await expect(times.filter({ hasText: "Ada" })).toHaveCount(1);
  await expect(times.last()).toBeInViewport({ ratio: 0.99 });
});
