import jsQR from "jsqr";
import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { fillSeats, socketRoom, startSockets } from "./support/socket-player.js";

const codeOf = (link) => link.split("/").pop();

/** Runs in the page: an image's pixels, at a size that a scanner can read. */
async function pixelsOf(image) {
  await image.decode();
  const pen = new OffscreenCanvas(160, 160).getContext("2d");
  pen.drawImage(image, 0, 0, 160, 160);
  return [...pen.getImageData(0, 0, 160, 160).data].join();
}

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
  await guest.page.getByLabel("Room code").fill(codeOf(link).toLowerCase().replace(/.../, "$& - "));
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
  await expect(guest.result.getByAltText("The finished picture")).toBeVisible();
  await expectAccessible(guest.page);
});

test("a host starts without the unready, locks the seats and removes a player", async ({
  visit,
  server,
}) => {
  const { host, link } = await hostRoom(visit, 5);
  await host.button("Save").click();
  await host.expectText("1 of 5 seats");
  const pixels = await host.page.locator(".lobby .qr").first().evaluate(pixelsOf);
  expect(jsQR(Uint8ClampedArray.from(pixels.split(",")), 160, 160).data).toBe(link);

  const racers = await fillSeats(server, codeOf(link), 2);
  for (const racer of racers) racer.ready();
  await host.button("Start 2").click();
  await host.expectPhase("racing");
  const late = await visit(link);
  await late.expectText("will get a seat");
  for (const racer of racers) await racer.solve();
  await expect(late.button("Ready")).toBeVisible();

  await host.button("Room").click();
  await host.button("Lock seats").click();
  await host.expectText("seats, locked");
  await expect(fillSeats(server, codeOf(link), 1)).rejects.toThrow("locked");
  await expectAccessible(host.page);
  const remove = host.page.getByRole("button", { name: /Remove/ }).last();
  await remove.click({ clickCount: 2 });
  await late.expectText("The host has removed you");
  await late.expectHeadline("wins");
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
