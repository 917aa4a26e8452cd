import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { SocketPlayer, socketRace } from "./support/socket-player.js";

const factsOf = (visitor) => visitor.page.locator(".replay-facts");

/** Gives the id of a race that its host ends at once. */
function endRace(host) {
  host.send({ type: "end_race" });
  return host.storedRace();
}

test("a ghost race's replay says whose ghost it was, and why it sets no best", async ({
  visit,
  server,
}) => {
  const [ada] = (await socketRace(server)).racers;
  await ada.solve();
  const source = await endRace(ada);
  const bo = await SocketPlayer.connect(server, "Bo");
  await bo.ask({ type: "race_ghost", race: source, seat: 0 }, "room");
  bo.ready();
  await expect.poll(() => bo.received.some(({ type }) => type === "deal")).toBe(true);

  const fan = await visit(`/races/${await endRace(bo)}`);
  await expect(factsOf(fan)).toContainText("The ghost played a solve by Ada.");
  await expect(factsOf(fan)).toContainText("no bests, as the board was chosen beforehand.");
  await expectAccessible(fan.page);
  await fan.page.getByRole("link", { name: "a solve", exact: true }).click();
  await expect(fan.page).toHaveURL(new RegExp(`/races/${source}`));
  await expect(factsOf(fan)).not.toContainText(/ghost|no bests/);
});

test("a replay names each known cause of setting no best, and no other", async ({
  visit,
  server,
}) => {
  const { racers } = await socketRace(server, { shuffle: "walk:20", inspection_ms: 1000 });
  const race = await endRace(racers[0]);
  const fan = await visit(`/races/${race}`);
  await expect(factsOf(fan)).toContainText(/not fully shuffled and there was .+ of inspection\./);

  // As a race reads that was stored before its board's source was kept.
  await fan.page.route(`**/api/races/${race}`, async (route) => {
    const stored = await (await route.fetch()).json();
    await route.fulfill({ json: { ...stored, dealt: undefined, inspection_ms: 0 } });
  });
  await fan.page.reload();
  await expect(factsOf(fan)).toContainText("Its times set no bests.");
});
