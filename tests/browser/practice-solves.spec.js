// What becomes of one practice solve: its replay, its ghost and its links, and the modes and keys.
import { deflateSync, inflateSync } from "node:zlib";
import { expectAccessible } from "./support/axe.js";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { SOLVED } from "./support/player.js";
import {
  beside,
  CLIPBOARD,
  copied,
  dialog,
  figure,
  paste,
  solveOne,
  status,
  WIDE,
} from "./support/practice.js";
import { socketRace } from "./support/socket-player.js";

const BOARD = "1 2 3/0 5 6/4 7 8";
const GENTLE = "/practice?size=3x3&shuffle=walk:20";

const link = ({ page }, name) => page.getByRole("link", { name, exact: true });
const zipped = (text) => deflateSync(text).toString("base64");
const slidySimLink = (items) =>
  `https://slidysim.github.io/replay?r=${encodeURIComponent(zipped(JSON.stringify(items)))}`;
const itemsOf = (url) =>
  JSON.parse(inflateSync(Buffer.from(new URL(url).searchParams.get("r"), "base64")));

async function expectReplayOf(player, board, moves) {
  const { page } = player;
  await expect(page.getByRole("region", { name: "Solve" })).toContainText(`${moves.length} move`);
  await player.button("To the start").click();
  await player.expectToSee(board);
}

test.use({ viewport: WIDE });

test("a solve outlasts a reload, and is replayed, analysed and shared", async ({ visit }) => {
  const ada = await visit(GENTLE, CLIPBOARD);
  const { board, moves } = await solveOne(ada);
  await expect(ada.page.getByRole("list", { name: "Splits" }).locator("li")).toHaveText([
    /^Row 1/,
    /^The rest/,
  ]);
  await link(ada, "Replay").click();
  await expectReplayOf(ada, board, moves);
  await ada.page.goBack();
  await ada.button("Retry").click();
  await ada.expectBoard(board);
  await ada.page.reload();
  await beside(ada).click();
  await expect(dialog(ada)).toContainText(`${moves.length} moves`);
  await expectAccessible(ada.page);
  const shared = await copied(ada, "Copy link");
  const [solution, , deal, at] = itemsOf(await copied(ada, "Copy SlidySim link"));
  const spelled = solution.replace(/(\D)(\d+)/g, (_, move, count) => move.repeat(count));
  expect([spelled, deal, at.length, at[0]]).toEqual([moves, board, moves.length, 0]);
  await link(ada, "Replay and analyse").click();
  await expect(ada.page).toHaveURL(shared);

  const stranger = await visit(shared);
  await expectReplayOf(stranger, board, moves);
  await expect(stranger.page.locator('.analysis dt:text-is("Optimal") + dd')).toHaveText(
    `${moves.length}`,
  );
  await expectAccessible(stranger.page);
  await stranger.page.goto(shared.slice(0, -5));
  await stranger.expectText("damaged or cut short");
});

test("a ghost plays on the run's clock, through a reload, and sets no best", async ({ visit }) => {
  const prepare = (page) => page.clock.install();
  const ada = await visit("/practice", { prepare });
  await paste(ada, slidySimLink(["UL2", 50, BOARD, [0, 60_000, 120_000]]));
  await link(ada, "Race ghost").click();
  const ghost = ada.page.locator(".practice-ghost .board");
  await expect(status(ada)).toHaveText("The ghost starts when you move.");
  await expect(ghost).toHaveAccessibleName(/gap, 5, 6/);
  await expectAccessible(ada.page);
  await ada.press("U");
  await ada.page.reload();
  await expect(ghost).toHaveAccessibleName(/gap, 7, 8/);
  await ada.page.clock.fastForward(61_000);
  await expect(ghost).toHaveAccessibleName(/7, gap, 8/);
  await ada.press("LL");
  await expect(status(ada)).toHaveText(/^You beat the ghost by \d\d\.\d{3}!$/);
  await expect(beside(ada)).toHaveText(/^1 \(1:/);

  await ada.button("Back to shuffled boards").click();
  await expect(ghost).toBeHidden();
  await expect(ada.page).toHaveURL(/\/practice$/);
});

test("a leaderboard's link opens without its title, and a race makes a link", async ({
  visit,
  server,
}) => {
  const score = { width: 3, height: 3, gameMode: "Standard", avglen: 1, nameFilter: "Player" };
  const data = zipped("UL2;0.500;3;6.000;-1.000;[0,300,500]");
  const title = '<img src="x" alt="Injected">';
  const long = slidySimLink([score, data, {}, 6000, 3, 3, title, -1, "alpha", false]);
  const ada = await visit(`/replay${new URL(long).search}`, CLIPBOARD);
  await expectReplayOf(ada, BOARD, "ULL");
  await ada.expectText("0.500");
  expect(await ada.page.content()).not.toContain("Injected");

  const { racers } = await socketRace(server, { board: BOARD });
  await racers[0].solve({ everyMs: 30 });
  racers[1].resign();
  await ada.page.goto(new URL(`races/${await racers[0].storedRace()}`, server.url).href);
  const [solution, , board, at] = itemsOf(await copied(ada, "Copy SlidySim link"));
  expect([solution, board, at[0], at.length]).toEqual(["UL2", BOARD, 0, 3]);
});

test("whatever the page copies, it can paste", async ({ visit }) => {
  const ada = await visit(`${GENTLE}&mode=relay`, CLIPBOARD);
  await ada.button("Start").click();
  const [first, moves] = [await ada.board(), await ada.solution()];
  await ada.press(moves);
  const [second, last] = [await ada.board(), await ada.solution()];
  await ada.press(last);
  await ada.button("Copy or paste").click();
  const [boards, solutions] = [await copied(ada, "Copy board"), await copied(ada, "Copy solution")];

  const bob = await visit("/practice");
  await paste(bob, boards);
  await bob.expectText("3×3 · Relay · Pasted board");
  const address = bob.page.url();
  await paste(bob, solutions);
  await expectReplayOf(bob, first, moves);
  await link(bob, "Next").click();
  await bob.expectText("Board 2 of 2");
  await expectReplayOf(bob, second, last);
  await bob.expectText("Pasted moves have no times");
  const replay = bob.page.url();

  await link(bob, "Practice").click();
  await paste(bob, "D2 R3 U L");
  await bob.expectBoard("1 2 3 4/9 5 6 7/10 0 11 8/13 14 15 12");
  await paste(bob, `(${address}).`);
  await bob.expectBoard(first);
  await paste(bob, "DRU2L2");
  await expect(dialog(bob)).toContainText("These are moves, not a board");
  await bob.button("Done").click();
  await paste(bob, replay.replace(new URL(replay).origin, "https://elsewhere.example"));
  await expectReplayOf(bob, first, moves);
});

test("a solve that is begun and given up is a DNF, and a retry is not counted", async ({
  visit,
}) => {
  const ada = await visit(GENTLE);
  const { keyboard } = ada.page;
  await ada.button("Start").click();
  await keyboard.press("Escape");
  await expect(status(ada)).toHaveText("Press Start to shuffle.");

  await keyboard.press("Space");
  const [board, moves] = [await ada.board(), await ada.solution()];
  await ada.press(moves[0]);
  await ada.button("History").click();
  await keyboard.press("Escape");
  await expect(status(ada)).toHaveText("");
  await keyboard.press("Escape");
  await keyboard.press("Escape");
  await expect(status(ada)).toHaveText("Given up: DNF.");
  await expect(beside(ada)).toHaveText(["1 DNF"]);

  await keyboard.press("r");
  expect(await ada.board()).toBe(board);
  await ada.press(moves);
  await expect(status(ada)).toHaveText("Solved! A retry, so not counted.");
  await expect(figure(ada, "Best")).toHaveText("–");

  for (const key of ["Space", "Equal"]) {
    await keyboard.press("Space");
    await ada.press((await ada.solution())[0]);
    await keyboard.press(key);
  }
  await ada.expectText("4×4 · Gentle");
  await expect(status(ada)).toHaveText("The last one was a DNF. Press Start to shuffle.");
  for (const key of ["-", "NumpadSubtract", "-", "+"]) await keyboard.press(key);
  await expect(beside(ada)).toHaveText(["4 DNF", "3 DNF", /^2 \(/, "1 DNF"]);
});

test("a blindfold takes the numbers and the picture away at the first move", async ({ visit }) => {
  const ada = await visit(`/practice?mode=blindfold&picture=fox&numbers=on&board=${BOARD}`);
  const face = ada.ownBoard.locator(".tile-face").first();
  await expect(face).toHaveCSS("background-image", /url/);
  await expect(figure(ada, "Memo")).not.toHaveText("0.0");
  await expect(ada.button("Hint")).toBeDisabled();
  await ada.press("U");
  await expect(ada.ownBoard).toHaveAccessibleName("Practice board");
  const looks = (faces) =>
    faces.map((one) =>
      ["fontSize", "backgroundColor", "backgroundImage"]
        .map((name) => getComputedStyle(one)[name])
        .join(),
    );
  const seen = new Set(await ada.ownBoard.locator(".tile-face").evaluateAll(looks));
  expect([...seen]).toEqual([expect.stringMatching(/^0px,.*,none$/)]);
  const memo = await figure(ada, "Memo").textContent();

  await ada.press("LL");
  await expect(ada.ownBoard).toHaveAccessibleName(/7, 8, gap/);
  await ada.button("Share or delete").click();
  await expect(dialog(ada)).toContainText(`Memorised in ${memo}`);
});

test.describe(() => {
  test.use({ expectedErrors: SERVER_AWAY });

  test("fewest moves has an undo, and is scored when the server can be reached", async ({
    visit,
  }) => {
    const ada = await visit(`/practice?mode=fewest&board=${BOARD}`);
    const { page } = ada;
    await expect(page.getByLabel("Your name")).not.toHaveValue("");
    await ada.press("LLU");
    for (const key of ["z", "Backspace"]) await page.keyboard.press(key);
    await ada.button("Undo").click();
    expect(await ada.board()).toBe(BOARD);
    await ada.press("LRULL");
    await expect(status(ada)).toHaveText("Solved! 2 moves over the optimum.");
    await expect(figure(ada, "Optimal")).toHaveText("3");

    await page.context().setOffline(true);
    await ada.button("Restart").click();
    await ada.press("ULL");
    await ada.expectBoard(SOLVED);
    await expect(status(ada)).toContainText("Open it later for the optimum.");
    await expect(beside(ada)).toHaveText(["2 (3)", "1 (5)"]);
    await beside(ada).last().click();
    await expect(dialog(ada)).toContainText("2 moves over the optimum.");
    await ada.button("Done").click();
    await page.context().setOffline(false);
    await beside(ada).first().click();
    await expect(dialog(ada)).toContainText("That is the optimum.");
  });
});
