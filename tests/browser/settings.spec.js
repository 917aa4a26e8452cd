import { expect, meet, startAgainstSocket, test, wiretap } from "./support/fixtures.js";
import { socketRoom, startSockets } from "./support/socket-player.js";

const DEAL = "1 2 3/4 0 5/7 8 6";
const DARK_PAGE = "rgb(18, 20, 28)";

/** Each tile's colour as a letter, in the order of the tiles' numbers. */
async function colouring({ ownBoard }) {
  const colours = await ownBoard
    .locator(".tile-face")
    .evaluateAll((faces) => faces.map((face) => getComputedStyle(face).backgroundColor));
  return colours.map((colour) => "abcdefg"[[...new Set(colours)].indexOf(colour)]).join("");
}

/** Runs in the page: notes the pitch of every tone. */
function listen() {
  window.tones = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    tones.push(this.frequency.value);
    start.call(this, when);
  };
}

test("looks apply at once and are remembered, the theme before any module", async ({ visit }) => {
  const player = await visit();
  const { page, ownBoard } = player;
  await expect(ownBoard).toBeVisible();
  await player.configure(async (dialog) => {
    const schemes = { Rows: "aaaabbbbccccddd", Fringe: "aaaaabbbabccabc" };
    for (const [name, letters] of Object.entries(schemes)) {
      await player.button(name).click();
      expect(await colouring(player)).toBe(letters);
    }
    for (const name of ["Split fringe", "Dark", "Slow"]) await player.button(name).click();
    await dialog.getByLabel("Gaps between tiles").uncheck();
  });
  await page.reload();
  await expect(ownBoard.locator(".tile").first()).toHaveCSS("transition-duration", "0.18s");
  await expect(ownBoard.locator(".tile-face").first()).toHaveCSS("top", "0px");
  expect(await colouring(player)).toBe("aaaabcccbdeebdf");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(ownBoard.locator(".tile").first()).toHaveCSS("transition-duration", "0s");

  await page.route("**/boot.js", (route) => route.fulfill({ contentType: "text/javascript" }));
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", DARK_PAGE);
});

test("a hidden clock and rival shift nothing, and return at the finish", async ({
  visit,
  race,
}) => {
  const { player, link } = await race({ board: DEAL });
  const parts = [".clock", ".gallery .board", ".lane:not(.own-lane)"];
  const place = await player.ownBoard.boundingBox();
  await player.configure(async (dialog) => {
    for (const name of ["Hide the clock", "Hide rivals"]) await dialog.getByLabel(name).check();
  });
  for (const part of parts) await expect(player.page.locator(part)).toBeHidden();
  expect(await player.ownBoard.boundingBox()).toEqual(place);

  const watcher = await visit(`${link}/watch`, { tabOf: player });
  await expect(watcher.page.locator(".gallery .board:visible")).toHaveCount(2);
  for (const part of parts) await expect(watcher.page.locator(part).first()).toBeVisible();
  await player.press("LU");
  for (const part of parts) await expect(player.page.locator(part)).toBeVisible();
});

test("a race is heard, and shows in a hidden tab's title, until muted", async ({ visit }) => {
  const tap = wiretap({ board: DEAL });
  const prepare = (page) => Promise.all([tap.prepare(page), page.addInitScript(listen)]);
  const { host, guest } = await meet(visit, { prepare });
  const { page } = host;
  const tones = () => page.evaluate(() => window.tones);
  await host.button("Ready").click();
  // A driven browser hides no tab, so the page is told that it is hidden and given no frames.
  await page.evaluate(() => {
    const [request, held] = [requestAnimationFrame, []];
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    window.requestAnimationFrame = (draw) => held.push(draw);
    window.comeBack = () => {
      delete document.hidden;
      window.requestAnimationFrame = request;
      for (const draw of held) request(draw);
      document.dispatchEvent(new Event("visibilitychange"));
    };
  });
  await guest.button("Ready").click();
  await expect(page).toHaveTitle("● Go! Your race is on");
  expect(await tones()).toEqual([440, 880]);
  await page.evaluate(() => comeBack());
  await expect(page).toHaveTitle(/race · Tilerace$/);

  await host.press("L");
  await host.configure((dialog) => dialog.getByLabel("Mute sounds").check());
  await host.press("U");
  await host.expectHeadline("You win!");
  expect(await tones()).toEqual([440, 880, 310]);
});

test("going Back in mid-race does not resign, and Leave asks first", async ({ visit, server }) => {
  const host = await visit("/", { prepare: wiretap({ board: DEAL }).prepare });
  const { link, rival } = await startAgainstSocket(host, server);
  await host.page.evaluate(() => history.back());
  await host.page.getByRole("link", { name: "Return to your race" }).click();
  await host.expectPhase("racing");
  await expect(host.page).toHaveURL(link);
  await host.press("L");
  await rival.expectToSee("1 2 3/4 5 0/7 8 6");

  await host.page.evaluate(() => history.back());
  await host.button("Leave").click();
  await host.button("Leave the race").click();
  await expect(host.button("Race a friend")).toBeVisible();
  await expect.poll(() => rival.room.isClosing).toBe(true);
});

test("a phone reaches the other pages through a menu", async ({ visit }) => {
  const player = await visit("/", { viewport: { width: 360, height: 640 } });
  const link = player.page.getByRole("banner").getByText("How to solve");
  await player.button("Menu").click();
  await link.click();
  await expect(link).toHaveAttribute("aria-current", "page");
  await expect(link).toBeHidden();
  await expect(player.page).toHaveURL(/\/learn$/);
});

test("the settings close when the player's race counts down", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { count: 1 });
  const player = await visit(`/r/${code}`);
  await player.button("Ready").click();
  await player.button("Settings").click();
  await expect(player.page.getByRole("dialog", { name: "Settings" })).toBeVisible();
  await startSockets(racers);
  await player.expectPhase("racing");
  await expect(player.page.getByRole("dialog")).toHaveCount(0);
  await player.press(await player.solution());
  await player.expectHeadline("You win!");
});
