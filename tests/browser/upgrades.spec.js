import { execFileSync } from "node:child_process";
import { isUpgraded, test } from "./support/edited-site.js";
import { expect, SERVER_AWAY } from "./support/fixtures.js";
import { SocketPlayer } from "./support/socket-player.js";

/** The release whose page knows nothing of builds. */
const FIRST_RELEASE = "0c307a3";

test.use({
  expectedErrors: new RegExp(
    `${SERVER_AWAY.source}|status of 404|MIME type|did not load|Failed to fetch`,
  ),
});

const withClock = (page) => page.clock.install();
const expectUpgrade = (player) => expect.poll(() => isUpgraded(player)).toBe(true);

/** Lets ten seconds pass on the page, after the new server has welcomed it. It must not reload. */
async function expectNoReload(player) {
  await expect(player.nameField).toBeEnabled();
  const asked = [];
  const note = (request) => request.resourceType() === "fetch" && asked.push(request.url());
  player.page.on("request", note);
  // In steps that are too short for the socket to count as silent.
  for (let step = 0; step < 12; step++) await player.page.clock.fastForward(900);
  expect(await isUpgraded(player)).toBe(false);
  expect(asked.filter((url) => !url.includes("/assets/"))).toEqual([]);
}

/** Restarts with a new build, and waits until each page has a new socket. */
async function upgradeUnder(upgrade, ...players) {
  const welcomes = players.map(({ page }) => {
    return new Promise((resolve) => page.on("websocket", (ws) => ws.on("framereceived", resolve)));
  });
  await upgrade();
  await Promise.all(welcomes);
}

test("a racer finishes on the old build, and then has the new one and the same seat", async ({
  race,
  server,
  upgrade,
}) => {
  const { player, rival, link } = await race({}, { prepare: withClock });
  await player.wander(2);
  await upgradeUnder(upgrade, player);
  const back = await SocketPlayer.connect(server, undefined, rival.token);
  await back.join(rival.room.code);
  await expectNoReload(player);

  await player.press(await player.solution());
  back.resign();
  await player.expectHeadline("You win");
  await player.expectPhase("over");
  await player.page.clock.fastForward(11_000);
  await expectUpgrade(player);
  await player.expectHeadline("You win");
  expect(player.page.url()).toBe(link);
});

test("a solve, an open dialog and a half-filled form each put the reload off", async ({
  visit,
  upgrade,
}) => {
  const solver = await visit("/practice?size=3x3", { prepare: withClock });
  await solver.button("Start").click();
  await solver.wander(2);
  const typist = await visit("/account", { prepare: withClock });
  // A chosen name is stored, so the same guest is there after the restart.
  await typist.rename("Ada");
  await typist.expectText("You are playing as the guest Ada");
  const password = typist.page.locator("input[type=password]").first();
  await password.fill("half a passw");
  await password.blur();
  await upgradeUnder(upgrade, solver, typist);
  await expectNoReload(solver);
  await expectNoReload(typist);

  await typist.button("Settings").click();
  await password.evaluate((field) => field.form.reset());
  await expectNoReload(typist);
  await typist.button("Done").click();
  await expectUpgrade(typist);

  await solver.press(await solver.solution());
  await solver.page.clock.fastForward(11_000);
  await expectUpgrade(solver);
});

test("an unattended TV and overlay take the new build", async ({ visit, server, upgrade }) => {
  const code = await (await SocketPlayer.connect(server, "Ada")).create();
  const screens = [await visit("/tv"), await visit(`/r/${code}/overlay`)];
  await screens[1].expectText("Waiting for the race");
  await upgrade();
  for (const screen of screens) await expectUpgrade(screen);
});

test("a page whose own build is gone before it has all its files takes the new one", async ({
  visit,
  upgrade,
}) => {
  let upgraded;
  const prepare = (page) =>
    page.route("**/race.js", async (route) => {
      upgraded ??= upgrade();
      await upgraded;
      await route.continue();
    });
  const ada = await visit("/", { prepare });
  await expectUpgrade(ada);
  await expect(ada.nameField).toBeEnabled();
});

test("a tab of the first release finishes its race, and reloads before it would mix builds", async ({
  race,
  visit,
}) => {
  const released = (path) => execFileSync("git", ["show", `${FIRST_RELEASE}:web/public/${path}`]);
  const types = { js: "text/javascript", css: "text/css", svg: "image/svg+xml" };
  const prepare = (page) =>
    page.route("**", (route) => {
      const path = /\/assets\/(.+)/.exec(route.request().url())?.[1];
      const contentType = types[path?.split(".").pop()] ?? "text/html";
      if (!path && !route.request().isNavigationRequest()) return route.continue();
      return route.fulfill({ contentType, body: released(path ?? "index.html") });
    });
  // Chromium takes a document that the test answers for one from the internet.
  const options = { prepare, permissions: ["local-network-access"] };
  const isCurrent = ({ page }) => page.locator("meta[name=assets]");

  const browsing = await visit("/", options);
  await browsing.expectText("Nobody is racing");
  await browsing.page.unrouteAll({ behavior: "wait" });
  await expect(isCurrent(browsing)).toHaveCount(0);
  await browsing.page.getByRole("link", { name: "Practice" }).first().click();
  await expect(isCurrent(browsing)).toHaveCount(1);
  await expect(browsing.button("Start")).toBeVisible();

  const { player, rival } = await race({}, options);
  await player.page.unrouteAll({ behavior: "wait" });
  const asked = player.page.waitForResponse(/settings\/dialog\.js/);
  await player.button("Settings").click();
  await asked;
  await player.press(await player.solution());
  await expect(isCurrent(player)).toHaveCount(0);
  rival.resign();
  await expect(isCurrent(player)).toHaveCount(1);
  await player.expectHeadline("You win");
});

test("a reader keeps their place across the reload", async ({ visit, upgrade }) => {
  const reader = await visit("/learn", { viewport: { width: 360, height: 400 } });
  await expect(reader.nameField).toBeEnabled();
  await reader.page.evaluate(() => scrollTo(0, 600));
  await upgrade();
  await expectUpgrade(reader);
  await expect.poll(() => reader.page.evaluate(() => scrollY)).toBe(600);
});
