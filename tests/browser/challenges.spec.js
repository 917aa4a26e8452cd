import { expectAccessible } from "./support/axe.js";
import {
  attemptOnSocket,
  callApi,
  fillDaily,
  idOf,
  setChallenge,
  zoneAtNoon,
} from "./support/challenges.js";
import { expect, SERVER_AWAY, test, wiretap } from "./support/fixtures.js";
import { SOLVED } from "./support/player.js";
import { SocketPlayer } from "./support/socket-player.js";

test.use({ flags: zoneAtNoon() });

async function begin(player) {
  await player.button("Start").click();
  await player.expectPhase("racing");
}

async function solveAndReturn(player) {
  await player.press(await player.solution(), { holdMs: 15 });
  await expect(player.page.locator(".challenge-time")).toBeVisible();
}

test("the daily board is hidden, raced beside ghosts, and then opens up", async ({
  visit,
  server,
}) => {
  const [race] = await fillDaily(server, ["Bo", "Cy", "Di", "Ed"]);
  const ada = await visit("/", { permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = ada;
  await ada.button("3×3").click();
  await page.getByRole("link", { name: /Today’s board.*4 attempts/ }).click();
  await ada.expectText("You race beside 3 ghosts");
  await expect(page.locator("main .board")).toHaveAttribute("data-state", "blank");
  await expect(page.locator('main a[href*="/races/"]')).toHaveCount(0);
  await expectAccessible(page);

  await ada.button("Start").dblclick();
  await ada.expectPhase("racing");
  await ada.expectText("3×3 · Daily board");
  const board = await ada.board();
  await ada.expectToSee(SOLVED, SOLVED, SOLVED);
  await solveAndReturn(ada);
  await ada.expectText("5th of 5 · 1-day streak");
  await ada.expectText("The spread of times");
  await expect(page).toHaveURL(/\/daily\?size=3x3$/);
  await expectAccessible(page);
  await ada.button("Copy").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Tilerace, .*, 3×3: [\d.]+ · 5th of 5\nhttp:.*\/daily\?size=3x3$/,
  );
  await ada.button("Optimal solution").click();
  await expect(page.getByRole("dialog", { name: "Optimal solution" })).toBeVisible();
  await page.keyboard.press("Escape");

  await page.locator(`a[href$="/races/${race}"]`).click();
  await page.getByRole("link", { name: "Daily board" }).click();
  await page.getByRole("link", { name: /Practise/ }).click();
  await expect(page).toHaveURL(`${server.url}/practice?${new URLSearchParams({ board })}`);
  await page.goto(server.url);
  await expect(page.getByRole("link", { name: /Today’s board/ })).toContainText("1-day streak");
});

test.describe(() => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("Back, a reload and a crash all lead to the same attempt, on one clock", async ({
    visit,
    server,
  }) => {
    const ada = await visit("/");
    await ada.button("3×3").click();
    await ada.page.getByRole("link", { name: /Today’s board/ }).click();
    await begin(ada);
    const began = performance.now();
    await ada.wander(3);
    const board = await ada.board();
    await ada.page.goBack();
    await ada.page.getByRole("link", { name: /Today’s board/ }).click();
    await ada.result.getByRole("link", { name: "Return to your race" }).click();
    await ada.expectBoard(board);
    await server.restart();
    await ada.page.reload();
    await ada.expectBoard(board);
    const passedMs = performance.now() - began;
    await solveAndReturn(ada);
    const { entries } = await callApi(server, "api/daily?size=3x3");
    expect(entries[0].time_ms).toBeGreaterThan(passedMs);
  });
});

test("the page turns over by the server's clock, whatever the device's date and zone", async ({
  visit,
  server,
}) => {
  const today = await callApi(server, "api/daily?size=3x3");
  const tomorrow = { ...today, daily: { ...today.daily, day: "2099-01-01", today: "2099-01-01" } };
  const done = { ...today, spent: true, now: today.closes_at - 300 };
  let turnsAt = 0;
  async function prepare(page) {
    await page.clock.setFixedTime(new Date("1999-01-01"));
    await page.route("**/api/daily?*", (route) => {
      turnsAt ||= performance.now() + 1500;
      route.fulfill({ json: performance.now() < turnsAt ? done : tomorrow });
    });
  }
  const timeZone = "Pacific/Kiritimati";
  const ada = await visit("/daily?size=3x3", { prepare, timezoneId: timeZone });
  await expect(ada.page.locator("time")).toHaveAttribute("datetime", today.daily.day);
  const local = new Date(today.closes_at).toLocaleTimeString("en", {
    timeStyle: "short",
    timeZone,
  });
  await ada.expectText(`The next board comes at ${local.replace(/\s/, " ")}.`);
  await expect(ada.button("Start")).toBeVisible();
  await ada.expectText("Jan 1, 2099");
});

test("a link challenges a friend, who challenges back, and each is told", async ({ visit }) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      navigator.share = async (data) => {
        window.shared = data;
      };
    });
  const ada = await visit("/", { prepare });
  await ada.rename("Ada");
  await ada.button("3×3").click();
  await ada.button("Challenge a friend").dblclick();
  await ada.expectText("Set a time on a fresh 3×3");
  await begin(ada);
  const board = await ada.board();
  await solveAndReturn(ada);
  await ada.button("Share").click();
  const { url, text } = await ada.page.evaluate(() => shared);
  expect(text).toMatch(/^I solved this 3×3 sliding puzzle in [\d.]+/);
  await ada.page.getByRole("link", { name: "Leaderboard" }).click();

  const bo = await visit(url, { viewport: { width: 360, height: 640 } });
  await bo.expectText(/Ada. challenges you/);
  await bo.rename("Bo");
  await expect(bo.button("Start")).toBeInViewport({ ratio: 1 });
  await begin(bo);
  expect(await bo.board()).toBe(board);
  await bo.expectText("Ada (ghost)");
  await bo.expectText("3×3 · Challenge");
  await solveAndReturn(bo);
  await bo.expectText("2 attempts");
  await ada.expectText(/Bo. solved your challenge in/);
  await ada.page.setViewportSize({ width: 360, height: 640 });
  await ada.button("Open").click();
  await expect(ada.page.getByRole("row")).toHaveCount(3);
  const margin = ada.result.getByText(/You beat .Bo. by \d|Bo. was faster by \d/);
  await expect(margin).toBeInViewport({ ratio: 1 });
  await expect(ada.button("Challenge back")).toBeInViewport({ ratio: 1 });

  await ada.page.goto("about:blank");
  await bo.button("Challenge back").click();
  await begin(bo);
  await solveAndReturn(bo);
  await ada.page.goto(new URL("/", url).href);
  await expect(ada.page.getByRole("region", { name: "For you" })).toContainText(
    /Bo. challenges you/,
  );
  await ada.page.reload();
  const list = ada.page.getByRole("region", { name: "Challenges" });
  await expect(list.getByRole("link")).toHaveText([/Bo. challenges you/, "Your challenge"]);
  await expect(ada.page.getByRole("region", { name: "For you" })).toHaveCount(0);
  await bo.page.goto(new URL("/", url).href);
  await expect(bo.page.getByRole("link", { name: /Your challenge to .Ada/ })).toBeVisible();
});

test("a time that an outage made later is explained, also after a reload", async ({ visit }) => {
  const tap = wiretap();
  const ada = await visit("/daily?size=3x3", { prepare: tap.prepare });
  await begin(ada);
  const began = performance.now();
  await tap.cut();
  await ada.press(await ada.solution());
  await ada.expectText("Solved");
  const stoppedAt = await ada.stoppedClock();
  await expect.poll(() => performance.now() - began).toBeGreaterThan(1000 * stoppedAt + 1000);
  tap.mend();
  const reason = ada.page.locator(".challenge-outcome").getByText("Your clock stopped at");
  await expect(reason).toContainText(stoppedAt);
  await ada.page.reload();
  await expect(reason).toContainText(stoppedAt);
});

test("Enter takes the main step, but a held, repeated or leftover one starts nothing", async ({
  visit,
  server,
}) => {
  const id = await setChallenge(server, await SocketPlayer.connect(server, "Bo"));
  const tap = wiretap();
  const ada = await visit(`/c/${id}`, { prepare: tap.prepare });
  const { page } = ada;
  const attempts = () => tap.sent.filter(({ type }) => type === "attempt").length;
  // The page goes by the events' own times, so these do not depend on the machine's speed.
  const pressAt = (times, repeat = false) =>
    page.evaluate(
      ([times, repeat]) => {
        for (const value of times) {
          const event = new KeyboardEvent("keydown", { key: "Enter", repeat, bubbles: true });
          document.body.dispatchEvent(Object.defineProperty(event, "timeStamp", { value }));
        }
      },
      [times, repeat],
    );
  const now = () => page.evaluate(() => performance.now());
  async function pressAfterPause(since) {
    await expect.poll(now).toBeGreaterThan(since + 900);
    await page.keyboard.press("Enter");
  }

  await expect(ada.button("Start")).toBeEnabled();
  await pressAfterPause(await now());
  await ada.expectPhase("racing");
  await ada.resign();
  await expect(ada.button("Challenge back")).toBeVisible();
  const beforeStart = await now();
  await pressAfterPause(beforeStart);
  await expect(ada.button("Start")).toBeEnabled();
  const shown = await now();
  await pressAt([beforeStart + 900]);
  await pressAt([shown + 900], true);
  await pressAt([shown + 1200, shown + 1500]);
  // A request for an attempt would have been sent before this one.
  await ada.rename("Ada");
  await expect.poll(() => JSON.stringify(tap.sent)).toContain('"Ada"');
  expect(attempts()).toBe(1);
});

test("whoever gives up has had their attempt", async ({ visit, server }) => {
  const owner = await SocketPlayer.connect(server, "Bo");
  const id = await setChallenge(server, owner);
  const ada = await visit(`/c/${id}`);
  await begin(ada);
  await ada.resign();
  await expect(ada.result.getByRole("heading")).toHaveText("Resigned");
  await ada.page.reload();
  await expect(ada.button("Challenge back")).toBeVisible();
  await expect(ada.button("Start")).toHaveCount(0);
  expect(await idOf(ada)).toBe(
    (await callApi(server, `api/challenges/${id}`)).entries[1].player.id,
  );
});

test.describe(() => {
  test.use({ countdown: "10m", expectedErrors: SERVER_AWAY });

  test("Cancel, a link and a server that is away each leave the attempt unspent", async ({
    visit,
    server,
  }) => {
    const ada = await visit("/daily?size=3x3");
    const [start, { page }] = [ada.button("Start"), ada];
    await start.click();
    await ada.expectPhase("countdown");
    await ada.button("Cancel").click();
    await start.click();
    await ada.expectPhase("countdown");
    await page.getByRole("link", { name: /Tilerace/ }).click();
    await page.getByRole("link", { name: /Today’s board/ }).click();
    await expect(start).toBeVisible();
    await expect(page.getByRole("region", { name: "Your seat" })).toBeHidden();

    await server.kill();
    await ada.expectText("The server cannot be reached");
    await start.click();
    await server.restart();
    await expect(page.getByText("The server cannot be reached")).toHaveCount(0);
    // A request that had been kept would have been sent before this one.
    await ada.rename("Ada");
    await expect(start).toBeVisible();
  });
});

test.describe(() => {
  test.use({ expectedErrors: /status of 40[34]/ });

  test("a sealed replay and a wrong link say so", async ({ visit, server }) => {
    const { id } = await callApi(server, "api/daily?size=3x3");
    const race = await attemptOnSocket(await SocketPlayer.connect(server, "Bo"), id);
    const ada = await visit(`/races/${race}`);
    await ada.expectText("This race is sealed");
    await ada.page.goto(`${server.url}/c/AAAAAAAAAAAA`);
    await ada.expectText("Challenge not found");
  });
});

test("a time trial sets a best, which the leaderboard opens on and /watch offers", async ({
  visit,
}) => {
  const ada = await visit();
  await ada.button("3×3").click();
  await ada.button("Time trial").click();
  await ada.expectPhase("racing");
  await ada.expectToSee();
  await ada.press(await ada.solution(), { holdMs: 15 });
  await ada.expectHeadline("Solved");
  await ada.expectText("counts for bests");
  await ada.page.keyboard.press("Enter");
  await ada.expectPhase("racing");
  await ada.resign();
  await ada.button("Leave").click();
  await ada.expectText(/Your 3×3 best: [\d.]+/);
  await expect(ada.page.getByRole("link", { name: /Today’s board/ })).not.toContainText(/best/i);

  const bo = await visit("/leaderboard");
  await expect(bo.page).toHaveURL(/by=time&size=3x3/);
  await expect(bo.page.getByRole("row")).toHaveCount(2);
  await bo.page.getByRole("link", { name: "Watch", exact: true }).click();
  await bo.page.getByRole("link", { name: /^3×3 in / }).click();
  await expect(bo.page.locator(".gallery .board")).toHaveCount(1);
});
