import { finishedRace } from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import { SOLVED } from "./support/player.js";
import { socketRace } from "./support/socket-player.js";

/** Three moves from its goal: ULL. */
const board = "1 2 3/0 5 6/4 7 8";
/** Its first and fourth moves lead away. */
const DETOUR = "DUUDULL";
const PHONE = { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" };
const ANALYSIS = /\/analysis$/;

const panel = ({ page }) => page.getByRole("region", { name: "Analysis" });

async function pastRace(server) {
  const { racers } = await socketRace(server, { board });
  await racers[0].play(DETOUR, { everyMs: 30 });
  racers[1].resign();
  return `/races/${await racers[0].storedRace()}`;
}

test("the result gains the optimal length with nothing shifted, and leads to the analysis", async ({
  race,
}) => {
  let building = true;
  const working = { status: 202, json: { working: true, tables_built: 0.4 } };
  const prepare = (page) =>
    page.route(ANALYSIS, (route) => (building ? route.fulfill(working) : route.continue()));
  const { player: bo, rival } = await race({ board }, { ...PHONE, prepare });
  await bo.press(DETOUR);
  rival.resign();
  await expect(bo.figure("Optimal")).toHaveText("40%…");
  const places = () =>
    bo.page
      .locator(".board, .result > *, .result-figures > *")
      .evaluateAll((parts) => parts.map((part) => JSON.stringify(part.getBoundingClientRect())));
  const before = await places();
  building = false;
  await expect(bo.figure("Optimal")).toHaveText("3");
  await expect(bo.figure("Moves")).toHaveText("7");
  expect(await places()).toEqual(before);
  await expectAccessible(bo.page);

  await bo.result.getByRole("link", { name: "Analysis" }).click();
  const { page } = bo;
  await expect(panel({ page }).getByRole("definition")).toHaveText(["7", "3", "4"]);
  await expect(panel({ page }).getByRole("table")).toBeInViewport();
});

test("a replay has splits, pauses, the moves that led away, and the optimal solution", async ({
  visit,
  server,
}) => {
  const fan = await visit(await pastRace(server), PHONE);
  const { page } = fan;
  await expect(panel(fan).getByRole("definition")).toHaveText(["7", "3", "4"]);
  await expect(panel(fan).getByRole("rowheader")).toHaveText(["Row 1", "The rest"]);
  await expect(page.locator(".away-strip span")).toHaveCount(2);
  await expectAccessible(page);

  await fan.button("Next move that led away from the goal").click();
  await fan.expectToSee("0 2 3/1 5 6/4 7 8", board);
  await fan.button("Next move that led away from the goal").click();
  await fan.expectText("Move 4 led away from the goal · 2 of 2");
  await fan.button("Previous move that led away from the goal").click();
  await fan.expectText("Move 1 led away from the goal · 1 of 2");

  const pause = page.getByRole("button", { name: /before move/ }).last();
  const [, move] = (await pause.textContent()).match(/move (\d+)/);
  await pause.click();
  await expect(page.locator(".seat-pace").first()).toContainText(`${move - 1} move`);

  await fan.button("Play the optimal solution").click();
  const dialog = page.getByRole("dialog", { name: "Optimal solution" });
  await page.keyboard.press("ArrowRight");
  await expect(dialog).toContainText("Move 1 of 3");
  await expectAccessible(page);
  await page.keyboard.press("Space");
  await expect(dialog.locator(".board")).toHaveAttribute("data-state", "solved");
  await fan.button("Done").click();
  await expect(page.locator(".seat-pace").first()).toContainText(`${move - 1} move`);

  await page.getByLabel("Boards on show").selectOption("Racer 1");
  await fan.expectText("This racer made no move.");
  await expect(page.locator(".away-strip span")).toHaveCount(0);
});

test("a length that is not proved is called a bound", async ({ visit, server }) => {
  const json = { best: { solution: DETOUR, optimal: false, at_least: 3 }, runs: [] };
  const prepare = (page) => page.route(ANALYSIS, (route) => route.fulfill({ json }));
  const fan = await visit(await pastRace(server), { prepare });
  await expect(panel(fan).getByRole("definition")).toHaveText(["7", "at least 3", "7"]);
  await expect(fan.button("Play the shortest known solution")).toBeVisible();
});

test("hints follow one solution, and a hinted solve sets no best", async ({ visit }) => {
  const ada = await visit("/practice?size=3x3&shuffle=walk:12");
  const { page } = ada;
  let asked = 0;
  page.on("request", (request) => {
    if (request.url().endsWith("/api/hint")) asked += 1;
  });
  const hinted = page.locator(".tile[data-hint]");
  const hintedMove = async () => (await hinted.getAttribute("data-hint"))[0].toUpperCase();
  await expect(ada.nameField).not.toHaveValue("");
  await ada.button("Start").click();
  await ada.button("Hint").click();
  await ada.expectText("A hinted solve sets no best.");
  await expectAccessible(page);

  // The gap starts in its corner, which it can leave by D or by R.
  await ada.press((await hintedMove()) === "D" ? "R" : "D");
  await expect(hinted).toHaveCount(0);
  // On a busy machine the hint may be a quick solution and not the shortest.
  while ((await ada.board()) !== SOLVED) {
    await page.keyboard.press("h");
    await ada.press(await hintedMove());
  }
  expect(asked).toBe(2);
  await ada.expectText("Solved! Hinted, so not counted.");
  await expect(page.locator('.practice dt:text-is("Best") + dd')).toHaveText("–");
});

test("a held solve is marked and explained, on the result and in the replay", async ({
  visit,
  race,
}) => {
  // People would need nearly fourteen seconds for these.
  const flurry = `${"DU".repeat(490)}ULL`;
  const { player: bo, rival } = await race({ board }, PHONE);
  await bo.page.evaluate((moves) => {
    const codes = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft" };
    for (const move of moves) dispatchEvent(new KeyboardEvent("keydown", { code: codes[move] }));
  }, flurry);
  await bo.expectHeadline("You win");
  rival.resign();
  await bo.expectText("Your solve is held. It was faster than people can move. It keeps");
  await expectAccessible(bo.page);
  await expect(bo.result.getByRole("listitem").first()).toContainText("Held");
  const fan = await visit(`/races/${await rival.storedRace()}`, PHONE);
  await fan.expectText(/Held\. It was faster than people can move\. It keeps/);
});

test.describe("when the solver says no", () => {
  test.use({ expectedErrors: /Failed to load resource/ });
  const busy = { status: 503, json: { code: "busy", message: "The solver is busy." } };

  test("a racer gets neither analysis nor hint until the race is over", async ({
    visit,
    server,
    race,
  }) => {
    const path = await pastRace(server);
    const { player: bo, rival } = await race({ board }, PHONE);
    const tab = await visit(`/practice?board=${board}`, { tabOf: bo });
    await tab.button("Hint").click();
    await tab.expectText("Hints wait until your race is over.");
    await tab.page.goto(new URL(path, server.url).href);
    await tab.expectText("You are in a race.");
    await bo.press("ULL");
    rival.resign();
    await rival.expectPhase("over");
    await tab.button("Try again").click();
    await expect(panel(tab).getByRole("table")).toBeVisible();
  });

  test("the card stays quiet, and the rematch starts", async ({ race }) => {
    const prepare = (page) => page.route(ANALYSIS, (route) => route.fulfill(busy));
    const { player: bo, rival } = await race({ board }, { ...PHONE, prepare });
    await bo.press("ULL");
    const refused = bo.page.waitForResponse(ANALYSIS);
    rival.resign();
    await refused;
    await expect(bo.figure("Optimal")).toHaveText("–");
    rival.ready();
    await bo.page.keyboard.press("Enter");
    await bo.expectPhase("racing");
  });

  test("practice says why there is no hint", async ({ visit }) => {
    const ada = await visit(`/practice?board=${board}`);
    await ada.page.route(/api\/hint/, (route) => route.fulfill(busy), { times: 1 });
    await ada.button("Hint").click();
    await ada.expectText("The solver is busy.");
    await ada.page.context().setOffline(true);
    await ada.button("Hint").click();
    await ada.expectText("Hints need the server");
    await ada.press("ULL");
    await expect(ada.page.locator(".practice-status")).toHaveText("Solved!");
  });
});

test("the widest name does not make a replay scroll sideways", async ({ visit, server }) => {
  const names = ["W".repeat(24), "M".repeat(24)];
  const { race } = await finishedRace(server, { isHeld: true, names });
  const { page } = await visit(`/races/${race}`, { ...PHONE, locale: "pt-BR" });
  await expect(page.locator(".away-steps p")).toContainText(names[0]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expect(page.locator(".away-steps button").first()).toBeInViewport({ ratio: 1 });
});
