import { expectAccessible } from "./support/axe.js";
import { expect, test, wiretap } from "./support/fixtures.js";
import { SOLVED } from "./support/player.js";
import { dialog, figure, listed, saved, status } from "./support/practice.js";

const SMALL = "/practice?size=3x2";

async function solveBoard(player) {
  const moves = await player.solution();
  await player.press(moves);
  return moves;
}

async function startAndSolve(player) {
  await player.page.getByRole("button", { name: /^(Start|New board|Restart)$/ }).click();
  const moves = await solveBoard(player);
  await expect(status(player)).toContainText("Solved!");
  return moves;
}

async function choose(player, ...names) {
  await player.button("Puzzle").click();
  for (const name of names) await player.button(name).click();
}

function nextFrames({ page }) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });
}

test("the clock runs from the first move to the solving one", async ({ visit }) => {
  const ada = await visit("/practice?size=3x3&shuffle=walk:20");
  const clock = ada.page.getByRole("timer");
  await expect(ada.button("Start")).toBeVisible();
  await ada.press("R");
  expect(await ada.board()).toBe(SOLVED);

  await ada.page.keyboard.press("Space");
  await expect(ada.button("New board")).toBeVisible();
  await ada.press("L");
  await nextFrames(ada);
  await expect(clock).toHaveText("0.00");

  const moves = await ada.solution();
  await ada.press(moves[0]);
  await expect(clock).not.toHaveText("0.00");
  await ada.press(moves.slice(1));
  await expect(status(ada)).toHaveText("Solved!");
  const time = await clock.textContent();
  await ada.press("RD");
  await nextFrames(ada);
  expect([await ada.board(), await clock.textContent()]).toEqual([SOLVED, time]);
  await expect(figure(ada, "Moves")).toHaveText(`${moves.length}`);
  await expect(figure(ada, "TPS")).toHaveText(/^\d+\.\d$/);
  await expect(figure(ada, "Best")).toHaveText(time);
  await expectAccessible(ada.page);
});

test("a relay goes down to 2x2 on one clock", async ({ visit }) => {
  const ada = await visit("/practice?size=3x3");
  await choose(ada, "Gentle", "Relay", "Done");
  await ada.button("Start").click();
  const first = await solveBoard(ada);
  await expect(status(ada)).toHaveText("Board 2 of 2");
  expect(await ada.board()).toMatch(/^\d \d\/\d \d$/);
  const second = await solveBoard(ada);
  await expect(status(ada)).toHaveText("Solved!");
  await expect(figure(ada, "Moves")).toHaveText(`${first.length + second.length}`);
});

test("a marathon of any size, length and walk is played and remembered", async ({ visit }) => {
  const ada = await visit("/practice");
  await choose(ada, "Marathon", "Other");
  await ada.page.getByLabel("Columns").selectOption("2");
  await ada.page.getByLabel("Rows").selectOption("3");
  await ada.page.getByLabel("Moves in the walk").fill("0");
  await ada.page.getByLabel("Boards in a row").fill("3");
  await ada.expectText("Type a whole number from 1 to 10000.");
  await expectAccessible(ada.page);
  await ada.page.getByLabel("Moves in the walk").fill("7");
  await ada.button("Done").click();
  await ada.page.reload();
  await ada.expectText("2×3 · Marathon of 3 · Walk of 7");
  await ada.button("Start").click();
  for (const next of ["Board 2 of 3", "Board 3 of 3", "Solved!"]) {
    await solveBoard(ada);
    await expect(status(ada)).toHaveText(next);
  }
});

test("the history averages, charts, exports and deletes solves of one kind", async ({ visit }) => {
  const solve = (ms, shuffle = "uniform") => ({ at: ms, ms, moves: 9, mode: "single", shuffle });
  const solves = [100, 110, 120, 170].map((seconds) => solve(seconds * 1000));
  const stored = JSON.stringify({ version: 1, solves: [solve(1, "walk:20"), ...solves] });
  const seed = (json) => localStorage.setItem("tilerace.practice.history.3x2", json);
  const ada = await visit(SMALL, { prepare: (page) => page.addInitScript(seed, stored) });
  await expect(figure(ada, "Best")).toHaveText("1:40.00");
  await startAndSolve(ada);
  await expect(status(ada)).toHaveText("Solved! A new best.");
  await expect(figure(ada, "ao5")).toHaveText("1:50.00");

  await ada.button("History").click();
  await expect(ada.page.getByRole("img", { name: "Trend of your last 5 times" })).toBeVisible();
  await expectAccessible(ada.page);
  const csv = await saved(ada, "Export as CSV");
  expect(csv.trim().split("\r\n")).toHaveLength(7);
  expect(csv).toContain("3x2,single,uniform,170.000,9,");

  await ada.button("Delete").first().click();
  await ada.button("Sure?").click();
  await ada.button("Done").click();
  await expect(figure(ada, "Best")).toHaveText("1:40.00");
});

test("a board is pasted, refused with its cause, and copied with its solution", async ({
  visit,
}) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const ada = await visit("/practice?board=1 2 3/4 5 6/8 7 0", { permissions });
  await expect(dialog(ada)).toContainText("That board is unsolvable");
  await expectAccessible(ada.page);
  await ada.page.getByLabel("Paste a board").fill(SOLVED);
  await ada.button("Play this board").click();
  await expect(dialog(ada)).toContainText("already solved");
  await ada.button("Done").click();
  await expect(ada.button("Start")).toBeFocused();

  await ada.page.evaluate(() => navigator.clipboard.writeText("\t2\t3\n1\t5\t6\n4\t7\t8\n"));
  await ada.page.keyboard.press("ControlOrMeta+V");
  await ada.expectText("3×3 · Pasted board");
  await ada.page.reload();
  await ada.expectText("3×3 · Pasted board");
  await ada.press("UULL");
  await expect(status(ada)).toHaveText("Solved!");

  await ada.button("Copy or paste").click();
  const clipboard = () => ada.page.evaluate(() => navigator.clipboard.readText());
  await ada.button("Copy board").click();
  await expect.poll(clipboard).toBe("0 2 3/1 5 6/4 7 8");
  await ada.button("Copy solution").click();
  await expect.poll(clipboard).toBe("U2L2");

  await ada.button("Done").click();
  await ada.button("Back to shuffled boards").click();
  await ada.expectText("4×4 · Uniform");
});

test.describe(() => {
  test.use({ expectedErrors: /ERR_INTERNET_DISCONNECTED/ });

  test("practice goes on after the connection drops, with no banner", async ({ visit }) => {
    const tap = wiretap();
    const ada = await visit(SMALL, { prepare: tap.prepare });
    await expect(ada.button("Start")).toBeVisible();
    await expect.poll(() => tap.sent).not.toEqual([]);
    await ada.page.context().setOffline(true);
    await tap.cut();
    await expect(ada.page.locator(".banner")).toContainText("Reconnecting");
    await expect(ada.page.locator(".banner")).toBeHidden();
    await choose(ada, "Classic", "Done");
    await startAndSolve(ada);
    await ada.button("Settings").click();
    await expect(dialog(ada)).toContainText("Hide the clock");
    await ada.page.keyboard.press("Escape");
    await ada.button("History").click();
    await expect(listed(ada)).toHaveCount(1);
  });
});

test("the board, its clock and Start fit every screen without scrolling", async ({ visit }) => {
  const ada = await visit();
  for (const size of ["4x4", "2x16", "16x2"]) {
    await ada.page.goto(new URL(`practice?size=${size}&picture=fox`, ada.page.url()).href);
    for (const screen of ["360x640", "640x360", "768x1024", "2560x1440"]) {
      const [width, height] = screen.split("x").map(Number);
      await ada.page.setViewportSize({ width, height });
      for (const part of [ada.ownBoard, ada.page.getByRole("timer"), ada.button("Start")]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      const extent = () =>
        ["Width", "Height"].map((side) => document.documentElement[`scroll${side}`]);
      expect(await ada.page.evaluate(extent), `${size} on ${screen}`).toEqual([width, height]);
    }
  }
});
