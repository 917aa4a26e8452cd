import { expect, test } from "./support/fixtures.js";
import { socketRace, socketRoom, startSockets } from "./support/socket-player.js";

/** Runs in the page. A headless browser has no screen, so its wake lock is stood in for. */
function fakeWakeLock() {
  const screen = { locks: [], refusals: 0, refuses: false };
  async function request() {
    if (screen.refuses) {
      screen.refusals += 1;
      throw new DOMException("The battery is low", "NotAllowedError");
    }
    const lock = { released: false, release: async () => Object.assign(lock, { released: true }) };
    screen.locks.push(lock);
    return lock;
  }
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
  window.fakeScreen = screen;
}
const prepare = (page) => page.addInitScript(fakeWakeLock);

function expectLocks({ page }, count) {
  const held = () => window.fakeScreen.locks.filter(({ released }) => !released).length;
  return expect.poll(() => page.evaluate(held)).toBe(count);
}

const expectBusy = (player, busy) => expect.poll(() => player.isBusy()).toBe(busy);

test("a lobby and a race keep the screen on, and a race keeps the page busy", async ({
  visit,
  server,
}) => {
  const { code, racers } = await socketRoom(server, { count: 1 });
  const player = await visit(`/r/${code}`, { prepare });
  const { page } = player;
  await expectLocks(player, 1);
  await expectBusy(player, false);

  // The tab is hidden, which ends its lock. Back in sight it is refused one, until the next tap.
  await page.evaluate(() => {
    window.fakeScreen.locks[0].release();
    window.fakeScreen.refuses = true;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  expect(await page.evaluate(() => window.fakeScreen.refusals)).toBe(1);
  await page.evaluate(() => Object.assign(window.fakeScreen, { refuses: false }));
  await player.button("Ready").click();
  await startSockets(racers);
  await player.expectPhase("racing");
  await expectLocks(player, 1);
  await expectBusy(player, true);

  await racers[0].solve();
  await player.resign();
  await player.expectPhase("over");
  await expectLocks(player, 0);
  await expectBusy(player, true);
  await player.button("Rematch").click();
  await expectLocks(player, 1);

  await player.button("Leave").click();
  await expectLocks(player, 0);
  await expectBusy(player, false);
});

test("the TV keeps the screen on, and it and the overlay are idle between races", async ({
  visit,
  server,
}) => {
  const { code, racers } = await socketRace(server, { listed: true, first_to: 3 });
  const [tv, overlay] = [await visit("/tv", { prepare }), await visit(`/r/${code}/overlay`)];
  for (const screen of [tv, overlay]) await screen.expectPhase("racing");
  for (const screen of [tv, overlay]) await expectBusy(screen, true);

  for (const racer of racers) await racer.solve();
  for (const racer of racers) await racer.expectPhase("over");
  for (const racer of racers) racer.ready();
  await Promise.all([tv, overlay].map((screen) => expectBusy(screen, false)));
  await expectLocks(tv, 1);
});

test("a name in a sentence is kept from the browser's translator", async ({ visit, server }) => {
  const { code, racers } = await socketRace(server, { host: "Red Fox" });
  const fan = await visit(`/r/${code}/watch`);
  await fan.expectPhase("racing");
  await racers[0].solve();
  racers[1].resign();
  await fan.expectHeadline("wins");
  const kept = fan.result.getByRole("heading").locator("[translate=no]");
  await expect(kept).toHaveText("\u2068Red Fox\u2069");
});
