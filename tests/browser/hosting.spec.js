import { expectAccessible } from "./support/axe.js";
import { codeOf, expect, test } from "./support/fixtures.js";
import { scan } from "./support/qr.js";
import { fillSeats, socketRoom, startSockets } from "./support/socket-player.js";

async function hostRoom(visit, seats) {
  const host = await visit();
  const link = await host.invite();
  await host.button("Room settings").click();
  await host.page.getByLabel("Seats", { exact: true }).selectOption(`${seats}`);
  return { host, link };
}

test("four race a first-to-two series on the host's photo", async ({ visit, server }) => {
  const { host, link } = await hostRoom(visit, 4);
  await host.page.getByLabel("Series", { exact: true }).selectOption("2");
  const pick = (buffer) =>
    host.page
      .locator("input[type=file]")
      .setInputFiles({ name: "photo.png", mimeType: "image/png", buffer });
  await pick(Buffer.from("<svg/>"));
  await host.expectText("not a JPEG, PNG or WebP");
  await pick(await host.page.screenshot());
  await host.expectText("A room with your own photo cannot be listed");
  await host.button("Save").click();
  await host.expectText("Photo · Uniform shuffle · First to 2");

  const guest = await visit();
  await guest.page
    .getByLabel("Room or tournament code")
    .fill(codeOf(link).toLowerCase().replace(/.../, "$& - "));
  await guest.button("Join").click();
  await guest.expectText("2 of 4 seats");
  const others = await fillSeats(server, codeOf(link), 2);
  for (const label of ["Ready", "Next race"]) {
    for (const player of [host, guest]) await player.button(label).click();
    await startSockets(others);
    for (const player of [host, guest]) await player.expectPhase("racing");
    await expect(guest.ownBoard).toHaveAttribute("data-picture", "shown");
    await host.press(await host.solution());
    for (const other of others) other.resign();
    await guest.resign();
    await guest.expectPhase("over");
  }
  await host.expectHeadline("You win the series!");
  await guest.expectHeadline("wins the series");
  await expectAccessible(guest.page);
  await guest.button("Finish my board").click();
  await expect(guest.page.getByAltText("The finished picture")).toBeVisible();
  await host.button("See the picture").click();
  await expect(host.ownBoard).toBeVisible();
  await host.button("Result").click();
  await host.expectHeadline("You win the series!");
});

test("a host sits a race out, and locks the seats and removes players during it and after", async ({
  visit,
  server,
}) => {
  const { host, link } = await hostRoom(visit, 5);
  await host.button("Save").click();
  await host.expectText("1 of 5 seats");
  expect(await scan(host.page.locator(".lobby .qr").first())).toBe(link);

  const [ousted, ...racers] = await fillSeats(server, codeOf(link), 3);
  for (const racer of [ousted, ...racers]) racer.ready();
  await host.button("Start 3").click();
  await host.expectPhase("racing");
  const late = await visit(link);
  await late.expectText("will get a seat");
  await expect(late.button("Room")).toBeHidden();
  await host.button("Room").click();
  await host.button("Lock seats").click();
  await host.expectText("seats, locked");
  await host.remove("Racer 1");
  await expect.poll(() => ousted.received.map(({ type }) => type)).toContain("dismissed");
  await host.button("Unlock seats").click();
  await expect(host.page.getByText("seats, locked")).toHaveCount(0);
  await host.page.keyboard.press("Escape");
  await host.expectPhase("racing");
  for (const racer of racers) await racer.solve();
  await expect(late.button("Ready")).toBeVisible();

  // The stage has such a button too, and a click that it begins is lost as the result replaces it.
  await host.result.getByRole("button", { name: "Room", exact: true }).click();
  await host.button("Lock seats").click();
  await host.expectText("seats, locked");
  await expect(fillSeats(server, codeOf(link), 1)).rejects.toThrow("locked");
  await expectAccessible(host.page);
  await host.remove(await late.nameField.inputValue());
  await late.expectText("The host has removed you");
  await late.expectHeadline(/wins|dead heat/);
});

test("a new host is told of the role, and reactions can be muted", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { count: 1, capacity: 3 });
  const guest = await visit(`/r/${code}`);
  const feed = guest.page.getByRole("list", { name: "Reactions" });
  await guest.button("React").click();
  await guest.button("Wow").click();
  await expect(feed.getByRole("img", { name: "Wow" })).toBeVisible();
  await guest.button("React").click();
  await guest.button("Mute reactions").click();
  racers[0].send({ type: "react", reaction: "gg" });
  await racers[0].leave();
  await guest.expectText("You are now the host");
  expect(await feed.getByRole("listitem").count()).toBe(0);
});

test("the rules reach the room, and resetting the score frees them", async ({ visit, server }) => {
  const { host, link } = await hostRoom(visit, 2);
  const choose = (name, label) =>
    host.page.getByLabel(name, { exact: true }).selectOption({ label });
  await choose("Series", "First to 3");
  await choose("Inspection", "1 s");
  await choose("Finish window", "30 s");
  await host.page.getByRole("switch", { name: "Listed" }).check();
  await expect(host.page.locator("input[type=file]")).toBeDisabled();
  await host.button("Save").click();
  await host.expectText("1 s inspection · First to 3");
  const [rival] = await fillSeats(server, codeOf(link), 1);
  const rules = { inspection_ms: 1000, finish_window_ms: 30_000, listed: true };
  expect(rival.room.settings).toMatchObject(rules);

  rival.ready();
  await host.button("Ready").click();
  await rival.solve();
  await host.resign();
  await host.expectPhase("over");
  await host.button("Room settings").click();
  await host.expectText("A series is under way");
  await host.button("Reset the score").click();
  await host.button("Really reset it?").click();
  await expect(host.page.getByText("A series is under way")).toBeHidden();
  await choose("Inspection", "None");
  await host.button("Save").click();
  await expect.poll(() => rival.room.settings.inspection_ms).toBe(0);
  expect(rival.room.seats.map(({ wins }) => wins)).toEqual([0, 0]);
});
