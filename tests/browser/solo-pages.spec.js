// Practice, replays and the lessons, in browsers and situations other than the usual one.
import { readFile } from "node:fs/promises";
import { readCatalogue } from "../web/support/catalogues.js";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { socketRace } from "./support/socket-player.js";

const BOARD = "1 2 3/0 5 6/4 7 8";
const PRACTICE = `/practice?board=${BOARD}`;

async function replayPath(server) {
  const { racers } = await socketRace(server, { board: BOARD });
  await racers[0].solve({ everyMs: 30 });
  racers[1].resign();
  return `/races/${await racers[0].storedRace()}`;
}

/** Runs in the page: a history of one solve. */
function storeSolve() {
  const solves = [{ at: 1e12, ms: 61_250, moves: 1234, mode: "single", shuffle: "uniform" }];
  localStorage.setItem("tilerace.practice.history.4x4", JSON.stringify({ version: 1, solves }));
}

const WITH_A_SOLVE = { prepare: (page) => page.addInitScript(storeSolve) };

/** Runs in the page: rewrites each text and title, as a browser's translator does. */
function translate(root) {
  for (const element of root.querySelectorAll("button, option, td")) {
    if (element.title) element.title = `«${element.title}»`;
    for (const node of [...element.childNodes].filter(({ nodeType }) => nodeType === 3)) {
      node.replaceWith(
        Object.assign(document.createElement("font"), { innerText: `«${node.data}»` }),
      );
    }
  }
}

/** Playwright's keyboard has only the US layout. */
function pressKey({ page }, init) {
  return page.locator("body").dispatchEvent("keydown", init);
}

test("in a translated page, Delete still asks first", async ({ visit }) => {
  const ada = await visit("/practice", WITH_A_SOLVE);
  await ada.button("History").click();
  await expect(ada.button("Delete")).toBeVisible();
  await ada.page.getByRole("dialog").evaluate(translate);
  await ada.button("«Delete»").click();
  await expect(ada.button("Sure?")).toBeVisible();
  await ada.page.getByRole("dialog").evaluate(translate);
  await ada.button("«Sure?»").click();
  await ada.expectText("No solves yet");
  expect(
    await ada.page
      .locator(".tile")
      .first()
      .evaluate((tile) => tile.translate),
  ).toBe(false);
});

test("the history is shown in the page's language, and exported in none", async ({ visit }) => {
  const shown = { en: "1:01.2501,234", "pt-BR": "1:01,2501.234", "zh-Hans": "1:01.2501,234" };
  for (const [locale, row] of Object.entries(shown)) {
    const words = readCatalogue(locale);
    const ada = await visit("/practice", { ...WITH_A_SOLVE, locale });
    await ada.button(words["history.title"]).click();
    await expect(ada.page.locator(".solve-table tbody tr")).toContainText(row);
    const download = ada.page.waitForEvent("download");
    await ada.button(words["history.export"]).click();
    expect(await readFile(await (await download).path(), "utf8")).toBe(
      "\uFEFFdate,size,mode,shuffle,seconds,moves,tps,counted,session,result,memo_seconds,optimal," +
        "comment,scramble,boards,solutions,move_times\r\n" +
        "2001-09-09T01:46:40.000Z,4x4,single,uniform,61.250,1234,20.147,true,,solved,,,,,,,\r\n",
    );
  }
});

test("practice takes its keys by their place, and none from a composition", async ({ visit }) => {
  const ada = await visit(PRACTICE);
  const status = ada.page.locator(".practice-status");
  await ada.expectBoard(BOARD);
  await ada.press("U");
  for (const code of ["KeyH", "Enter", "Space", "ArrowLeft"]) {
    await pressKey(ada, { code, key: code === "Enter" ? code : "Process", isComposing: true });
  }
  await ada.press("L");
  await ada.expectBoard("1 2 3/4 5 6/7 0 8");
  await expect(status).toHaveText("");

  await expect(async () => {
    // The first hint needs the socket's welcome.
    await pressKey(ada, { code: "KeyH", key: "р" });
    await expect(status).toContainText("Move 8 left", { timeout: 1000 });
  }).toPass();
  await pressKey(ada, { code: "Space", key: "\u00a0" });
  await ada.expectBoard(BOARD);
});

test("a replay takes its keys by their place, or by the sign on them", async ({
  visit,
  server,
}) => {
  const fan = await visit(await replayPath(server), { reducedMotion: "reduce" });
  const speed = fan.page.getByLabel("Speed");
  await expect(speed).toHaveValue("1");
  for (const [init, expected] of [
    [{ code: "Minus", key: "ß" }, "0.5"],
    [{ code: "Slash", key: "-" }, "0.25"],
    [{ code: "Equal", key: "Dead" }, "0.5"],
    [{ code: "Minus", key: "+" }, "1"],
  ]) {
    await pressKey(fan, { code: "Minus", key: "-", isComposing: true });
    await pressKey(fan, init);
    await expect(speed).toHaveValue(expected);
  }
});

test("a middle click pastes nothing into practice, and a key still does", async ({ visit }) => {
  test.skip(process.platform !== "linux", "Only Linux pastes the selection.");
  const ada = await visit("/practice");
  const { page } = ada;
  await page.getByRole("heading", { level: 1 }).click({ clickCount: 3 });
  await page.keyboard.press("Control+c");
  await page.evaluate(() => {
    document.addEventListener("paste", ({ clipboardData }) => {
      window.pasted = clipboardData.getData("text/plain");
    });
  });
  await page.getByRole("timer").click({ button: "middle" });
  await expect.poll(() => page.evaluate(() => window.pasted)).toContain("4×4");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.keyboard.press("Control+v");
  await expect(page.getByRole("dialog", { name: "Copy or paste" })).toBeVisible();
});

test("practice is busy from the deal, through a marathon, to 10 s after it", async ({ visit }) => {
  const prepare = (page) => page.clock.install();
  const ada = await visit("/practice?size=3x2&mode=marathon:2", { prepare });
  await expect(ada.button("Start")).toBeVisible();
  expect(await ada.isBusy()).toBe(false);
  await ada.button("Start").click();
  for (const status of ["Board 2 of 2", "Solved!"]) {
    await ada.page.clock.fastForward(11_000);
    expect(await ada.isBusy()).toBe(true);
    await ada.press(await ada.solution());
    await ada.expectText(status);
  }
  expect(await ada.isBusy()).toBe(true);
  await ada.page.clock.fastForward(10_000);
  expect(await ada.isBusy()).toBe(false);
});

test("a replay, its best solution and a lesson are busy while they play", async ({
  visit,
  server,
}) => {
  const prepare = (page) => page.clock.install({ time: 0 });
  const fan = await visit(await replayPath(server), { prepare, reducedMotion: "reduce" });
  await expect(fan.button("Play the optimal solution")).toBeVisible();
  await fan.page.clock.pauseAt((await fan.page.evaluate(() => Date.now())) + 9000);
  async function expectBusyBetweenPresses(control) {
    for (const wasBusy of [false, true]) {
      expect(await fan.isBusy()).toBe(wasBusy);
      await control.click();
    }
    expect(await fan.isBusy()).toBe(false);
  }
  await expectBusyBetweenPresses(fan.page.locator(".transport .primary"));
  await fan.button("Play the optimal solution").click();
  await expectBusyBetweenPresses(fan.page.locator(".solution .transport .primary"));

  await fan.page.goto(new URL("learn", server.url).href);
  await expectBusyBetweenPresses(fan.page.locator(".lesson .primary").first());
});

test.describe("with no network", () => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("a hint says that it needs the server, and the solve counts", async ({ visit }) => {
    const ada = await visit(PRACTICE, { prepare: (page) => page.clock.install() });
    const { page } = ada;
    await ada.expectBoard(BOARD);
    // First a network that never answers, and then none at all.
    await page.route("**/api/hint", () => {}, { times: 1 });
    await ada.button("Hint").click();
    await expect(page.locator(".practice-status")).toHaveText("Looking for a hint…");
    await page.clock.fastForward(15_000);
    await expect(page.locator(".practice-status")).toContainText("Hints need the server");
    await ada.press("U");
    await expect(page.locator(".practice-status")).toHaveText("");

    await page.context().setOffline(true);
    await ada.button("Hint").click();
    await expect(page.locator(".practice-status")).toContainText("Hints need the server");
    await ada.press("LL");
    await expect(page.locator(".practice-status")).toHaveText("Solved!");
  });
});
