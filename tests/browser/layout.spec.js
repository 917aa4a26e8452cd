import { expectToFitEverywhere, LONG_NAMES } from "./support/fit.js";
import { codeOf, expect, test, wiretap } from "./support/fixtures.js";
import { fillSeats, socketRoom, startSockets } from "./support/socket-player.js";

const VIEWPORTS = [
  { width: 360, height: 640 },
  { width: 640, height: 360 },
  { width: 768, height: 1024 },
  { width: 1280, height: 720 },
  { width: 2560, height: 1440 },
];

/** Where the boards stand at each size, having checked that the page needs no scrolling. */
async function measure({ page }) {
  const places = [];
  for (const viewport of VIEWPORTS) {
    await page.setViewportSize(viewport);
    const { extent, boards } = await page.evaluate(() => ({
      extent: {
        width: document.documentElement.scrollWidth,
        height: document.documentElement.scrollHeight,
      },
      boards: [...document.querySelectorAll(".board")].map((board) =>
        board.getBoundingClientRect().toJSON(),
      ),
    }));
    expect(extent).toEqual(viewport);
    expect(boards[0].width).toBeGreaterThan(0.7 * Math.min(viewport.width, viewport.height));
    places.push(boards);
  }
  return places;
}

test("no empty page is wider than a phone", async ({ visit }) => {
  const player = await visit("/", { viewport: VIEWPORTS[0] });
  const { page } = player;
  const pages = [
    ["banner", "Watch", /^Start a race$/],
    ["main", "Watch TV", "Nothing is live"],
    ["banner", "Leaderboard", "Nobody is here yet"],
    ["banner", "Profile", "Your races will show here"],
    ["main", "Account", "You are playing as the guest"],
  ];
  await expect(player.nameField).toBeVisible();
  await expect(page.locator(".menu a")).toHaveCount(5);
  for (const [part, name, text] of pages) {
    if (part === "banner") await player.button("Menu").click();
    await page.getByRole(part).getByRole("link", { name, exact: true }).click();
    await player.expectText(text);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
  }
});

test("a race fits every screen, and no board shifts as it starts or ends", async ({
  visit,
  server,
}) => {
  const tap = wiretap();
  const host = await visit("/", { reducedMotion: "reduce", prepare: tap.prepare });
  const [rival] = await fillSeats(server, codeOf(await host.invite()), 1);
  // The deal is held back, so that the countdown lasts while it is measured.
  tap.loses = ({ type }) => type === "deal";
  rival.ready();
  await host.button("Ready").click();
  await host.expectPhase("countdown");
  const waiting = await measure(host);
  await rival.expectPhase("racing");
  tap.ask({ type: "join", room: rival.room.code });
  await host.expectPhase("racing");
  expect(await measure(host)).toEqual(waiting);
  await host.resign();
  await rival.solve();
  await host.expectPhase("over");
  await host.button("Finish my board").click();
  expect(await measure(host)).toEqual(waiting);
});

test("a racer and a spectator read the longest lines on the tightest screens", async ({
  visit,
  server,
}) => {
  const settings = { count: 2, capacity: 3, first_to: 3, picture: "fox" };
  const { code, racers } = await socketRoom(server, { ...settings, host: "Wilhelmina Montgomery" });
  const racer = await visit(`/r/${code}`);
  await racer.button("Ready").click();
  await startSockets(racers);
  await racers[0].solve();
  const watcher = await visit(`/r/${code}/watch`);
  for (const { page } of [racer, watcher]) {
    await expect(page.locator(".hud")).toContainText("left to finish");
    await expectToFitEverywhere(page, { ignore: LONG_NAMES });
  }
});
