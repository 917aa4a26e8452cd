import { expect, test } from "./support/fixtures.js";
import { socketRace, socketRoom } from "./support/socket-player.js";

test("the TV leaves a race in which nobody moves, until someone does", async ({
  visit,
  server,
}) => {
  const { racers } = await socketRace(server, { board: "1 2 3/0 5 6/4 7 8", listed: true });
  await racers[0].play("U");
  const fan = await visit("/tv", { prepare: (page) => page.clock.install() });
  await fan.expectPhase("racing");
  await expect(async () => {
    await fan.page.clock.fastForward(4000);
    await expect(fan.page.getByText("Nothing is live")).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [0] });
  await racers[0].play("L");
  await fan.expectPhase("racing");
});

test("a seat in the live list is free only while it can be taken", async ({ visit, server }) => {
  const { racers } = await socketRoom(server, { count: 1, listed: true });
  const fan = await visit("/watch");
  const card = fan.page.locator(".live-card");
  await expect(card).toContainText("Free seat");
  racers[0].send({ type: "lock", locked: true });
  await expect(card).not.toContainText("Free seat");
});
