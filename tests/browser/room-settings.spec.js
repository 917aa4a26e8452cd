import { PICTURES } from "../../web/public/js/pictures/catalogue.js";
import "../web/support/english.js";
import { expectAccessible } from "./support/axe.js";
import { expect, meet, start, test, wiretap } from "./support/fixtures.js";

const PHONE = { width: 360, height: 640 };

const dialogOf = ({ page }) => page.getByRole("dialog", { name: "Room settings" });

async function pick(host, picture) {
  await host.button("Room settings").click();
  await dialogOf(host).getByRole("radio", { name: picture }).check();
}

async function save(host) {
  await host.button("Save").click();
  await expect(dialogOf(host)).toBeHidden();
}

/** Where the boards and the goal stand on each screen, having checked that all are in sight. */
async function measure({ page }) {
  const places = [];
  for (const viewport of [{ width: 640, height: 360 }, { width: 1280, height: 720 }, PHONE]) {
    await page.setViewportSize(viewport);
    await expect(page.locator(".goal")).toBeInViewport({ ratio: 0.99 });
    const { extent, boxes } = await page.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      const parts = [...document.querySelectorAll(".board, .goal")];
      return {
        extent: { width: scrollWidth, height: scrollHeight },
        boxes: parts.map((part) => part.getBoundingClientRect().toJSON()),
      };
    });
    expect(extent).toEqual(viewport);
    places.push(boxes);
  }
  return places;
}

test("the host's picture and gentle shuffle reach the racers and a spectator", async ({
  visit,
}) => {
  const { host, guest, link } = await meet(visit, { viewport: PHONE, reducedMotion: "reduce" });
  const watcher = await visit(`${link}/watch`);
  await guest.button("Ready").click();
  await pick(host, "Fox");
  await host.button("Gentle").click();
  await expectAccessible(host.page);
  await save(host);
  for (const player of [host, guest, watcher])
    await player.expectText("3×3 · Fox · Gentle shuffle");
  for (const player of [guest, watcher]) await expect(player.button("Room settings")).toBeHidden();

  await expect(guest.lobby.getByAltText("The picture")).toHaveAttribute("src", /fox\.svg$/);
  await start(host, guest);
  const racing = await measure(host);
  for (const { page } of [host, guest, watcher]) {
    await expect(page.locator('.board[data-picture="shown"]')).toHaveCount(2);
    await expect(page.getByAltText("The finished picture")).toHaveAttribute("src", /fox\.svg$/);
  }
  const face = host.ownBoard.locator(".tile-face").first();
  await expect(face).toHaveCSS("font-size", "0px");
  await host.button("Numbers").click();
  await expect(host.button("Numbers")).toHaveAttribute("aria-pressed", "true");
  await expect(face).not.toHaveCSS("font-size", "0px");

  const moves = await host.solution();
  await host.press(moves);
  await host.expectHeadline("You win!");
  await guest.press(moves);
  await watcher.expectPhase("over");
  await host.button("See the picture").click();
  expect(await measure(host)).toEqual(racing);
  await host.button("Result").click();

  await pick(host, "Reef");
  await save(host);
  await guest.expectText("The settings have changed: 3×3 · Reef · Gentle shuffle");
  await pick(host, "Numbers");
  await dialogOf(host).getByLabel("Columns").selectOption("5");
  await save(host);
  await guest.expectText("5×3 · Numbers · Gentle shuffle");
  for (const player of [host, guest]) await player.button("Rematch").click();
  await guest.expectPhase("racing");
  await expect(guest.page.locator(".goal")).toBeHidden();
  await expect(guest.ownBoard).toHaveCSS("--columns", "5");
});

test("the server takes every picture on offer, and Cancel changes nothing", async ({ visit }) => {
  const host = await visit();
  await host.invite();
  await pick(host, "Town");
  await host.button("Cancel").click();
  await host.button("Room settings").click();
  await expect(dialogOf(host).getByRole("radio", { name: "Numbers" })).toBeChecked();
  await save(host);
  for (const { title } of PICTURES) {
    await pick(host, title);
    await save(host);
    await host.expectText(`3×3 · ${title} · Uniform shuffle`);
  }
});

test("settings that cannot be saved say why, and a race closes the dialog", async ({ visit }) => {
  const tap = wiretap({ first_to: 2 });
  const { host, guest } = await meet(visit, { prepare: tap.prepare });
  await host.button("Ready").click();
  await pick(host, "Space");
  await guest.button("Ready").click();
  await host.expectPhase("racing");
  await expect(dialogOf(host)).toBeHidden();
  await guest.resign();
  await host.press(await host.solution());

  await pick(host, "Space");
  await host.button("Save").click();
  await host.expectText("Settings change between series");
  await tap.cut();
  await expect(host.page.locator(".banner")).not.toBeEmpty();
  await host.button("Save").click();
  await host.expectText("You are offline");
});
