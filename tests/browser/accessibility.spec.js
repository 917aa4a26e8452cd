import { expectAccessible } from "./support/axe.js";
import { expect, meet, start, test, wiretap } from "./support/fixtures.js";

test("home, the settings and a missing page pass axe", async ({ visit }) => {
  const player = await visit();
  await expect(player.nameField).toBeVisible();
  await expectAccessible(player.page);
  await player.configure(async () => {
    await player.button("Fringe").click();
    await expectAccessible(player.page);
  });
  const lost = await visit("/r/AAAAAAAAA");
  await lost.expectText("Room not found");
  await expectAccessible(lost.page);
});

test("a lobby, a race and its result pass axe, and the board reads by rows", async ({ visit }) => {
  const { prepare } = wiretap({ board: "1 2 3/4 0 5/7 8 6" });
  const { host, guest } = await meet(visit, { prepare });
  await expectAccessible(host.page);
  await start(host, guest);
  await host.press("L");
  await expect(host.ownBoard).toHaveAccessibleName(
    "Your board. Row 1: 1, 2, 3. Row 2: 4, 5, gap. Row 3: 7, 8, 6",
  );
  await expectAccessible(host.page);
  await host.press("U");
  await guest.resign();
  await host.expectPhase("over");
  await expectAccessible(host.page);
});

test("forced colours keep the tiles, the track and the buttons' edges", async ({ race }) => {
  const { player } = await race({}, { forcedColors: "active" });
  const style = (selector, name) =>
    player.page
      .locator(selector)
      .first()
      .evaluate((one, name) => getComputedStyle(one)[name], name);
  const page = await style("body", "backgroundColor");
  for (const part of [".own .tile-face", ".lane-rail"]) {
    expect(await style(part, "backgroundImage"), part).not.toBe("none");
    expect(await style(part, "outlineStyle"), part).toBe("solid");
  }
  expect(await style(".own .tile-face", "backgroundColor")).not.toBe(page);
  await player.resign();
  await expect(player.button("Rematch")).toHaveCSS("outline-style", "solid");
});
