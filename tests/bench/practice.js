// One run measures the same page with an empty history and a long one, and fails if a deal then
// takes over twice as long. The profiles are on disk, as a player's is.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import config from "../../playwright.config.js";
import { toCsv } from "../../web/public/js/formats/own-csv.js";
import { applyMove, formatBoard, OPPOSITE, solvedBoard } from "../../web/public/js/rules/board.js";
import { PASSWORD, submit } from "../browser/support/accounts.js";
import { startServer } from "../browser/support/server.js";

const SOLVES = Number(process.env.SOLVES ?? 100_000);
const MOVES = 120;
const DEALS = 100;
const SLOWEST_RATIO = 2;
const LONG = { timeout: 30 * 60_000 };

/** A 4x4 solve, made backwards from the goal. */
function solveAt(index) {
  let [board, solution] = [solvedBoard({ width: 4, height: 4 }), ""];
  while (solution.length < MOVES) {
    const move = "UDLR"[Math.floor(Math.random() * 4)];
    const next = move !== solution[0] && applyMove(board, move);
    if (next) [board, solution] = [next, OPPOSITE[move] + solution];
  }
  const stepMs = 60 + Math.random() * 60;
  const at = Array.from(solution, (_, move) => Math.floor(move * stepMs));
  const plan = { size: "4x4", mode: "single", shuffle: "uniform" };
  const solve = { ...plan, ended_at: 1e12 + index * 30_000, time_ms: at.at(-1), move_count: MOVES };
  return { solve, boards: [{ board: formatBoard(board), solution, at }] };
}

/** Runs in the page. Each deal gives up the solve before it, so each also stores one. */
async function timeDeals(count) {
  const press = (code) => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true }));
  };
  const [handlers, frames] = [[], []];
  for (let deal = 0; deal < count; deal++) {
    const start = await new Promise(requestAnimationFrame).then(() => performance.now());
    press("Space");
    handlers.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - start);
    for (const code of ["ArrowUp", "ArrowDown"]) press(code);
  }
  const at = (times, share) => times.sort((a, b) => a - b)[Math.floor(share * (count - 1))];
  return { keyMs: at(handlers, 0.5), frameMs: at(frames, 0.5), frameP95Ms: at(frames, 0.95) };
}

async function timed(label, work) {
  const start = performance.now();
  await work();
  console.log(`${label}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
}

const folder = await mkdtemp(join(tmpdir(), "tilerace-practice-"));
const server = await startServer();
const options = { ...config.use.launchOptions, viewport: { width: 1280, height: 720 } };
const contexts = [];

async function device(name) {
  contexts.push(await chromium.launchPersistentContext(join(folder, name), options));
  const page = await contexts.at(-1).newPage();
  const open = (path) => page.goto(new URL(path, server.url).href);
  const newest = page.locator(".time-list small").first();
  const count = async () => Number((await newest.textContent(LONG)).replaceAll(",", ""));
  const listed = () => expect.poll(count, LONG).toBeGreaterThanOrEqual(SOLVES);
  const history = () => page.getByRole("button", { name: "History" }).click();
  await open("practice");
  await page.getByRole("button", { name: "Start" }).waitFor();
  return { page, open, listed, history };
}

try {
  const file = join(folder, "solves.csv");
  await writeFile(
    file,
    toCsv(
      Array.from({ length: SOLVES }, (_, index) => solveAt(index)),
      "",
    ),
  );
  const laptop = await device("laptop");
  const { page } = laptop;
  await page.evaluate(timeDeals, DEALS);
  const empty = await page.evaluate(timeDeals, DEALS);

  await laptop.history();
  await timed(`Importing ${SOLVES} solves`, async () => {
    await page.locator(".history-files input").setInputFiles(file);
    await page.getByText(/^Imported/).waitFor(LONG);
  });
  await page.reload();
  await timed("Listing them after a reload", laptop.listed);
  await page.evaluate(timeDeals, DEALS);
  const full = await page.evaluate(timeDeals, DEALS);
  await page.reload();
  await page.locator(".practice").waitFor();
  const loading = await page.evaluate(timeDeals, DEALS / 2);
  console.table({ empty, full, "while the list is read": loading });

  await laptop.open("account");
  await timed("Moving them to a new account", async () => {
    await submit(laptop, "Add a password", { Name: "Ada", Password: PASSWORD }, "Add password");
    await page.getByRole("link", { name: "Practice" }).first().click();
    await laptop.history();
    await page.getByText("Your account holds").waitFor(LONG);
  });
  console.log(await page.getByText("Your account holds").textContent());
  await contexts.pop().close();

  const phone = await device("phone");
  await phone.open("account");
  await submit(phone, "Sign in", { Name: "Ada", Password: PASSWORD });
  await phone.page.getByText("You are signed in").waitFor();
  await timed("Fetching them on another device", () => phone.open("practice").then(phone.listed));

  const ratio = Math.max(full.keyMs, loading.keyMs) / empty.keyMs;
  console.log(`A deal takes ${ratio.toFixed(2)} times as long`);
  if (ratio > SLOWEST_RATIO) process.exitCode = 1;
} finally {
  for (const context of contexts) await context.close();
  await server.stop();
  await rm(folder, { recursive: true });
}
