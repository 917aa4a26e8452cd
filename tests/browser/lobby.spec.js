import { expectAccessible } from "./support/axe.js";
import { expectToFitEverywhere, LONG_NAMES, useScreen } from "./support/fit.js";
import { codeOf, expect, test } from "./support/fixtures.js";
import { fillSeats, SocketPlayer, socketRoom } from "./support/socket-player.js";

const peopleIn = ({ lobby }) => lobby.getByRole("list", { name: "Players" }).getByRole("listitem");

test("the lobby is a screen of its own, and asks a guest by link for a name", async ({
  visit,
  server,
}) => {
  const { code, racers } = await socketRoom(server, { count: 12, capacity: 16 });
  const guest = await visit(`/r/${code}`, { viewport: { width: 1280, height: 720 } });
  await expect(peopleIn(guest)).toHaveCount(13);
  await expect(guest.page.locator(".board").filter({ visible: true })).toHaveCount(0);
  expect((await guest.lobby.locator(".qr").first().boundingBox()).width).toBeGreaterThan(300);
  await expect(peopleIn(guest).last()).toBeInViewport({ ratio: 1 });

  const name = guest.lobby.getByLabel("What should we call you?");
  await name.fill("Wilhelmina Montgomery");
  await name.press("Enter");
  await expect.poll(() => racers[0].room.seats.at(-1).player.name).toBe("Wilhelmina Montgomery");
  await expectAccessible(guest.page);
  await expectToFitEverywhere(guest.page, { ignore: LONG_NAMES });
  await useScreen(guest.page, [667, 320, 100]);
  for (const part of [peopleIn(guest).first(), guest.button("Ready")]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  await guest.page.reload();
  await expect(guest.button("Ready")).toBeVisible();
  await expect(name).toBeHidden();
});

test("a double tap readies once, and passes no question", async ({ visit, server }) => {
  const host = await visit();
  const [rival] = await fillSeats(server, codeOf(await host.invite()), 1);
  await host.button("Room").click();
  await host.button("Remove Racer 1").dblclick();
  await expect(host.button("Sure? Remove Racer 1")).toBeVisible();
  await host.button("Done").click();
  await host.button("Ready").dblclick();
  await expect(host.button("Not yet")).toBeEnabled();
  rival.ready();
  await host.expectPhase("racing");
  await host.button("Resign").dblclick();
  await expect(host.button("Really resign?")).toBeEnabled();
  await host.wander(1);
  await expect.poll(() => rival.room.seats[0].move_count).toBe(1);

  rival.resign();
  await expect(host.page.locator(".hud-won")).toContainText("you win");
  await expect(host.button("Take the win")).toHaveClass(/primary/);
  await host.button("Take the win").click();
  await host.button("Stop solving?").click();
  await host.expectHeadline("You win by walkover");
});

test("a double tap on a dialog's button does not press what lies behind it", async ({ visit }) => {
  const host = await visit("/", { viewport: { width: 360, height: 640 }, hasTouch: true });
  await host.invite();
  const middle = async (name) => {
    const { x, y, width, height } = await host.button(name).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const leave = await middle("Leave");
  await host.button("Room settings").click();
  // The first tap is put where Leave is, whatever the fonts have made of the dialog.
  await host.button("Cancel").evaluate((cancel, [x, y]) => {
    Object.assign(cancel.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` });
  }, leave);
  await host.page.getByRole("dialog").evaluate((dialog) => dialog.getAnimations()[0]?.finish());
  await host.page.mouse.dblclick(...leave);
  await expect(host.page.getByRole("dialog")).toBeHidden();
  await host.button("Room").click();
  await expect(host.page.getByRole("dialog")).toContainText("1 of 2 seats");
});

test("whoever is racing is told that the host ended it, and keeps their clock", async ({
  race,
}) => {
  const { player, rival } = await race();
  const clock = player.page.locator(".clock");
  await expect(clock).toHaveText(/^[1-9]/);
  rival.send({ type: "end_race" });
  await player.expectHeadline("The host ended the race");
  await expect(clock).toHaveText(/^[1-9]/);
});

test("a change of settings is told to those whom it makes unready", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { count: 1 });
  const guest = await visit(`/r/${code}`);
  await guest.button("Ready").click();
  await expect(guest.button("Not yet")).toBeVisible();
  racers[0].send({ type: "configure", size: "4x4" });
  await guest.expectText(/The settings have changed: 4×4 .* Say again that you are ready/);
  await guest.button("Ready").click();
  await expect(guest.page.getByText("changed the settings")).toHaveCount(0);
});

test("a host runs the room without a seat, and ends a race that is stuck", async ({
  visit,
  server,
}) => {
  const host = await visit();
  const link = await host.invite();
  await host.button("Host without racing").click();
  await host.expectText("0 of 2 seats");
  const racers = await fillSeats(server, codeOf(link), 2);
  await expect(peopleIn(host)).toContainText(["host, not racing", "Racer 1", "Racer 2"]);
  await host.expectText("You can start once two are ready");
  for (const racer of racers) racer.ready();
  await host.button("Start 2").click();
  for (const racer of racers) await racer.expectPhase("racing");
  await host.expectToSee(racers[0].board(), racers[1].board());
  await racers[0].solve();
  await host.page.reload();
  await host.button("Room").click();
  await host.button("End the race").click();
  await host.button("End it for everyone?").click();
  await host.expectHeadline(/Racer 1.? wins/);
  await expect(host.result.getByRole("listitem").last()).toContainText("Got to 0%");

  await racers[1].leave();
  await host.button("Invite someone").click();
  await host.button("Race too").click();
  await expect(host.button("Ready")).toBeVisible();
});

test("a room goes on without a host who has closed the tab, until they are back", async ({
  visit,
  server,
}) => {
  const { code, racers } = await socketRoom(server, { count: 1, capacity: 3 });
  const guest = await visit(`/r/${code}`);
  await expect(guest.button("Ready")).toBeVisible();
  const [other] = await fillSeats(server, code, 1);
  racers[0].close();
  await expect(peopleIn(guest).first()).toContainText("host · away");
  const lent = guest.page.getByText(/You are the host until .?Ada.? is back/);
  await expect(lent).toBeVisible({ timeout: 40_000 });
  await expect(guest.button("Room settings")).toBeVisible();
  other.ready();
  await guest.button("Ready").click();
  await guest.expectPhase("racing");
  await (await SocketPlayer.connect(server, undefined, racers[0].token)).join(code);
  await guest.expectText("The host is back");
});

test("those who watch are offered a seat when the last seated person leaves", async ({
  visit,
  server,
}) => {
  const { code, racers } = await socketRoom(server);
  const watcher = await visit(`/r/${code}/watch`);
  await watcher.expectText("Every seat is taken");
  for (const racer of racers) await racer.leave();
  await watcher.expectText("0 of 2 seats");
  await watcher.button("Take a seat").click();
  await expect(watcher.button("Room settings")).toBeVisible();
});

test("a stranger who watched a listed room does not see its photo later", async ({ visit }) => {
  const host = await visit();
  const link = await host.invite();
  const listed = host.page.getByRole("switch", { name: "Listed" });
  await host.button("Room settings").click();
  await listed.check();
  await host.button("Save").click();
  await expect(listed).toBeHidden();
  const stranger = await visit(`${link}/watch`);
  await stranger.expectText("You are watching");

  await host.button("Room settings").click();
  await listed.uncheck();
  await host.expectText("Only those with a seat see your photo");
  const photo = { name: "photo.png", mimeType: "image/png", buffer: await host.page.screenshot() };
  await host.page.locator("input[type=file]").setInputFiles(photo);
  await host.button("Save").click();
  await host.expectText("Photo · Uniform");
  await host.button("Host without racing").click();
  await stranger.expectText("0 of 2 seats");
  await stranger.expectText("Numbers · Uniform");
});

test("a player who is away is dimmed in any language", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { capacity: 3 });
  const { page } = await visit(`/r/${code}`, { locale: "pt-BR" });
  const row = page.locator(".lobby .roster li").filter({ hasText: "Racer 1" });
  await expect(row.locator(".racer-mark")).toHaveCSS("opacity", "1");
  racers[1].close();
  await expect(row).toContainText("ausente");
  await expect(row.locator(".racer-mark")).toHaveCSS("opacity", "0.4");
});
