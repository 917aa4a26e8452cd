// One upgrade, on the database that the environment names. With a Redis, there are two nodes.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect as briefly, chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { PASSWORD, submit } from "../browser/support/accounts.js";
import { Player } from "../browser/support/player.js";
import { freePort } from "../browser/support/ports.js";

const expect = briefly.configure({ timeout: 30_000 });
const { OLD_BIN, NEW_BIN, TILERACE_REDIS_URL } = process.env;
const folder = await mkdtemp(join(tmpdir(), "tilerace-"));
const own = { ...process.env, TILERACE_DATA_DIR: join(folder, "data") };
const ports = TILERACE_REDIS_URL ? [await freePort(), await freePort()] : [await freePort()];
const [first, last] = [ports[0], ports.at(-1)].map((port) => `http://127.0.0.1:${port}/`);
let running = [];

async function start(binary, env = own) {
  const flags = ["--countdown", "300ms", "--drain", "1s", "--log-level", "error"];
  const options = { env, stdio: ["ignore", "pipe", "inherit"] };
  running = ports
    .slice(0, env.TILERACE_REDIS_URL ? 2 : 1)
    .map((port) => spawn(binary, ["serve", "--listen", `127.0.0.1:${port}`, ...flags], options));
  for (const child of running) await expect.poll(() => child.stdout.readableLength).toBeTruthy();
}

async function stop() {
  const exits = running.map((child) => child.kill("SIGTERM") && once(child, "exit"));
  for (const [status] of await Promise.all(exits)) expect(status).toBe(0);
}

async function run(binary, args, env = own) {
  return (await promisify(execFile)(binary, args, { env, timeout: 120_000 })).stdout;
}

async function get(path) {
  const response = await fetch(new URL(path, first));
  expect(response.status, path).toBe(200);
  return response.json();
}

/** Every answer about a player and their races, by its path. */
async function recordsOf(name) {
  const body = JSON.stringify({ name, password: PASSWORD });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  const { player } = await (await fetch(`${first}api/sessions`, request)).json();
  const [profile, list] = [`api/players/${player.id}`, `api/players/${player.id}/races`];
  const records = { [profile]: await get(profile), [list]: await get(list) };
  expect(records[list].races).toHaveLength(1);
  const race = `api/races/${records[list].races[0].id}`;
  return { ...records, [race]: await get(race) };
}

async function expectRecords(records) {
  for (const [path, answer] of Object.entries(records))
    expect(await get(path)).toMatchObject(answer);
}

async function visit(url, context) {
  const page = await (context ?? (await browser.newContext())).newPage();
  page.on("pageerror", (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  await page.goto(url);
  return new Player(page);
}

async function signIn(name) {
  const phone = await visit(`${first}account`);
  await submit(phone, "Sign in", { Name: name, Password: PASSWORD });
  await phone.expectText(`You are signed in as ${name}`);
  await phone.page.close();
}

const browser = await chromium.launch(config.use.launchOptions);
try {
  await start(OLD_BIN);
  const [ada, ben] = [await visit(`${first}account`), await visit(last)];
  await submit(ada, "Add a password", { Name: "Ada", Password: PASSWORD }, "Add password");
  await ada.expectText("You are signed in as Ada");
  await ben.rename("Ben");

  await ada.page.goto(`${first}practice?size=3x2`);
  await ada.button("Start").click();
  await ada.press(await ada.solution());
  await ada.expectText("Solved!");

  await ada.page.goto(first);
  for (const player of [ada, ben]) await player.queue();
  for (const player of [ada, ben]) await player.expectPhase("racing");
  await ada.press(await ada.solution());
  await ben.resign();
  await expect(ada.page.getByRole("link", { name: /replay/i })).toBeVisible();
  const records = await recordsOf("Ada");
  const backup = join(folder, "backup.db");

  for (const player of [ada, ben]) await player.page.goto(player === ada ? first : last);
  const link = await ada.invite();
  await ben.page.goto(link.replace(first, last));
  for (const player of [ada, ben]) await player.button("Ready").click();
  for (const player of [ada, ben]) await player.expectPhase("racing");
  await ada.wander(3);
  const reached = await ada.board();
  await ben.expectToSee(reached);
  await run(OLD_BIN, ["backup", backup]);
  console.log("The old release has an account, a solve, a rated race, and a race under way.");

  await stop();
  await start(NEW_BIN);
  await expectRecords(records);
  // Ben's tab becomes the new page, and Ada's stays the old one.
  await ben.page.reload();
  await expect.poll(() => ben.otherBoards()).toEqual([reached]);
  await expect(ben.nameField).toHaveValue("Ben");
  await ada.press(await ada.solution());
  await ben.resign();
  await ada.expectHeadline(/You win/);
  await ben.expectHeadline("You resigned");

  await ada.page.goto(`${first}practice?size=3x2`);
  await ada.button("History").click();
  await expect(ada.page.locator(".solve-table tbody tr")).toHaveCount(1);
  await signIn("Ada");
  console.log("The new one has them all, and the race went on in the open tabs.");

  const bot = (url) =>
    run(OLD_BIN, ["bot", "--url", url, ..."--level 5 --size 3x3 --races 1".split(" ")]);
  console.log((await Promise.all([first, last].map(bot))).join("").trim());
  const load = "--racers 10 --tps 30 --size 3x3 --duration 2s".split(" ");
  console.log((await run(OLD_BIN, ["load", "--url", first, "--url", last, ...load])).trim());

  await stop();
  const fresh = { TILERACE_DATA_DIR: join(folder, "restored") };
  await run(NEW_BIN, ["restore", backup], fresh);
  await start(NEW_BIN, fresh);
  await expectRecords(records);
  await signIn("Ada");
  console.log("The old release's backup is restored.");
} finally {
  await browser.close();
  for (const child of running) child.kill("SIGKILL");
  await rm(folder, { recursive: true, force: true });
}
