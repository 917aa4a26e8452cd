import { expect, start, test, wiretap } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";

const banner = ({ page }) => page.locator(".banner");
const count = (tap, type) => tap.sent.filter((message) => message.type === type).length;

test("a resignation made offline is carried out, also after a reload", async ({ race }) => {
  const tap = wiretap();
  const { player, rival } = await race({}, { tap });
  await tap.cut();
  await player.resign();
  await expect(banner(player)).toContainText("Your resignation will be sent");
  await player.page.reload();
  await expect(banner(player)).toContainText("Your resignation will be sent");
  tap.mend();
  await expect.poll(() => rival.room.seats[1].outcome).toBe("resigned");
});

test("so is leaving", async ({ visit, server }) => {
  const tap = wiretap();
  const { code, racers } = await socketRoom(server, { count: 1 });
  const ada = await visit(`/r/${code}`, { prepare: tap.prepare });
  await expect(ada.button("Ready")).toBeVisible();
  await ada.page.getByRole("link", { name: "Tilerace home" }).click();
  await tap.cut();
  await expect(banner(ada)).toHaveText("Reconnecting…");
  await ada.button("Leave").click();
  await ada.button("Give up my seat").click();
  await ada.page.reload();
  await expect(banner(ada)).toContainText("You will leave the room");
  tap.mend();
  await expect.poll(() => racers[0].room.seats).toHaveLength(1);
  await expect(banner(ada)).toBeEmpty();
});

test("in a race, a silent socket shows after 3 s and is kept a while longer", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({}, { tap, prepare: (page) => page.clock.install() });
  const { clock } = player.page;
  await clock.pauseAt(Date.now() + 60_000);
  await expect(banner(player)).toBeEmpty();
  const hellos = count(tap, "hello");
  tap.loses = () => true;
  await clock.runFor(3000);
  await expect(banner(player)).toContainText("A solve may count from when it arrives");
  tap.tell({ type: "pong", id: 0 });
  await expect(banner(player)).toBeEmpty();
  expect(count(tap, "hello")).toBe(hellos);
});

test("an old Leave does not end a race that another tab has begun since", async ({
  visit,
  server,
}) => {
  const tap = wiretap();
  const { code, racers } = await socketRoom(server, { count: 1 });
  const first = await visit(`/r/${code}`, { prepare: tap.prepare });
  await expect(first.button("Ready")).toBeVisible();
  await tap.cut();
  await expect(first.page.locator(".banner")).not.toBeEmpty();
  await first.button("Leave").click();
  const second = await visit(`/r/${code}`, { tabOf: first });
  racers[0].ready();
  await start(second);
  tap.mend();
  await first.page.reload();
  await first.expectText("It is open in another tab");
  await second.wander(1);
  await expect.poll(() => racers[0].room.seats[1].move_count).toBe(1);
});
