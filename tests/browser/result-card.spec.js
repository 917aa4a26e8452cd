import { expectAccessible } from "./support/axe.js";
import { expect, test, wiretap } from "./support/fixtures.js";
import { SocketPlayer, socketRoom, startSockets } from "./support/socket-player.js";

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
  const [replay] = await Promise.all([ada.page.waitForEvent("popup"), replayLink(ada).click()]);
  await expect(replay).toHaveURL(new RegExp(`/races/${rival.room.result.race}$`));
  await expect(replay.locator(".board")).toHaveCount(2);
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
      .locator(".board, .result, .result > *")
      .evaluateAll((parts) => parts.map((part) => [part.offsetTop, part.offsetHeight]));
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

test("a phone shows six standings, and why a room's race is unrated", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { count: 6, board: "1 2 3/0 5 6/4 7 8" });
  const watcher = await visit(`/r/${code}/watch`, { viewport: PHONE });
  await startSockets(racers);
  for (const racer of racers) await racer.solve();
  await watcher.expectText("Only quick matches are rated.");
  await expect(watcher.result.getByRole("listitem").nth(5)).toBeInViewport({ ratio: 0.9 });
});
