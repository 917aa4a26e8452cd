import { expect, test, wiretap } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";

const board = "1 2 3/0 5 6/4 7 8";

const DISTRACTIONS = {
  "a name being typed": (ada) => ada.nameField.fill("An"),
  "the phone's menu": (ada) => ada.button("Menu").click(),
  async "a dialog"(ada) {
    await ada.button("Settings").click();
    await expect(ada.page.getByRole("dialog")).toBeVisible();
  },
};

for (const [name, distract] of Object.entries(DISTRACTIONS)) {
  test(`${name} gives way to the race`, async ({ visit, server }) => {
    const { code, racers } = await socketRoom(server, { board, count: 1 });
    const ada = await visit(`/r/${code}`, { viewport: { width: 360, height: 640 } });
    await ada.button("Ready").click();
    const before = await ada.nameField.inputValue();
    await distract(ada);
    racers[0].ready();
    await ada.expectPhase("racing");
    await expect(ada.page.locator('[aria-expanded="true"], dialog[open]')).toHaveCount(0);
    await ada.page.keyboard.press("w");
    await racers[0].expectToSee("1 2 3/4 5 6/0 7 8");
    await expect(ada.nameField).toHaveValue(before);
  });
}

test("a double tap asks for one place, and keeps it", async ({ visit }) => {
  const tap = wiretap();
  const ada = await visit("/", { prepare: tap.prepare });
  const asked = () =>
    tap.sent.map(({ type }) => type).filter((type) => /queue|create|add_bot|leave/.test(type));
  await ada.button("Race").dblclick();
  await ada.expectText("Looking for a 4×4 rival");
  await ada.button("Race a friend").dblclick();
  await expect(ada.page).toHaveURL(/\/r\//);
  expect(asked()).toEqual(["queue", "create"]);

  await ada.page.getByRole("link", { name: "Tilerace home" }).click();
  await ada.button("Race a bot").dblclick();
  await ada.expectPhase("racing");
  expect(asked().slice(2)).toEqual(["leave", "create", "add_bot"]);
});
