// Each trial opens one page on a real server, slows Chromium's CPU, and counts animation frames.
// Arguments choose among the trials. The run fails if one falls short.
import { setTimeout as pause } from "node:timers/promises";
import { chromium, expect } from "@playwright/test";
import config from "../../playwright.config.js";
import { applyMove, OPPOSITE } from "../../web/public/js/rules/board.js";
import { Player } from "../browser/support/player.js";
import { startServer } from "../browser/support/server.js";
import { socketRace, socketRoom, startSockets } from "../browser/support/socket-player.js";
import { enterSockets, makeTournament } from "../browser/support/tournament.js";

const SLOWDOWN = 4;
const WARM_UP_MS = 1500;
const MEASURED_MS = Number(process.env.MEASURED_MS ?? 10_000);
const MOVE_EVERY_MS = 100;
const REPLAY_MOVES = 50_000;
const LEAST_FPS = 50;
const SCREENS = { phone: { width: 360, height: 640 }, laptop: { width: 1280, height: 720 } };

/** A legal move at random that does not take back the last, and the board after it. */
function randomStep({ board, move: last }) {
  for (;;) {
    const move = "UDLR"[Math.floor(Math.random() * 4)];
    const next = move !== OPPOSITE[last] && applyMove(board, move);
    if (next) return { board: next, move };
  }
}

/** Has each socket move ten times a second, out of step with the others. Gives a way to stop. */
function keepMoving(racers) {
  let isMoving = true;
  const loops = racers.map(async (racer) => {
    await racer.expectPhase("racing");
    await pause(Math.random() * MOVE_EVERY_MS);
    const { round, goAt, mine } = racer.room;
    // Reading what the others do would cost this process the CPU that the page needs.
    racer.stopListening();
    let step = { board: mine.board };
    for (let seq = 0; isMoving; seq++) {
      step = randomStep(step);
      const at = [Math.floor(performance.now() - goAt)];
      racer.send({ type: "move", round, seq, moves: step.move, at });
      await pause(MOVE_EVERY_MS);
    }
  });
  return () => {
    isMoving = false;
    return Promise.all(loops);
  };
}

/** Runs in the page. `watched` selects the boards whose changes show that there was work to do. */
async function countFrames([ms, watched]) {
  let tileMoves = 0;
  const observer = new MutationObserver((changes) => {
    tileMoves += changes.length;
  });
  for (const boards of document.querySelectorAll(watched)) {
    observer.observe(boards, { subtree: true, attributeFilter: ["style"] });
  }
  const gaps = [];
  const start = await new Promise(requestAnimationFrame);
  let last = start;
  while (last - start < ms) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  observer.disconnect();
  if (!tileMoves) throw new Error("Nothing moved");
  gaps.sort((a, b) => a - b);
  return {
    fps: Math.round((1000 * gaps.length) / (last - start)),
    "p95 frame, ms": Math.round(gaps[Math.floor(0.95 * gaps.length)]),
  };
}

/** Runs in the page. Presses keys, and looks at the player's board as the next frame begins. */
async function playOwnMoves([ms, everyMs]) {
  const tiles = [...document.querySelectorAll(".own .tile")];
  const places = () => tiles.map(({ style }) => style.transform).join();
  const press = (code) => dispatchEvent(new KeyboardEvent("keydown", { code }));
  // After this, Down and Up are legal in turn.
  press("ArrowUp");
  let [pressed, shown] = [0, 0];
  for (const end = performance.now() + ms; performance.now() < end; pressed++) {
    const before = places();
    const rest = new Promise((resolve) => setTimeout(resolve, everyMs));
    press(pressed % 2 ? "ArrowUp" : "ArrowDown");
    await new Promise(requestAnimationFrame);
    if (places() !== before) shown++;
    await rest;
  }
  return { pressed, shown };
}

async function measure(page, watched) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await pause(WARM_UP_MS);
  return page.evaluate(countFrames, [MEASURED_MS, watched]);
}

async function racing(server, page) {
  const { code, racers } = await socketRoom(server, { count: 15, capacity: 16, size: "4x4" });
  await page.goto(new URL(`r/${code}`, server.url).href);
  const player = new Player(page);
  await player.button("Ready").click();
  await startSockets(racers);
  await player.expectPhase("racing");
  const stop = keepMoving(racers);
  const [frames, { pressed, shown }] = await Promise.all([
    measure(page, ".gallery .board"),
    page.evaluate(playOwnMoves, [WARM_UP_MS + MEASURED_MS, MOVE_EVERY_MS]),
  ]).finally(stop);
  if (shown < pressed) process.exitCode = 1;
  return { ...frames, "own move in the next frame": `${shown} of ${pressed}` };
}

async function heats(server, page) {
  const cup = await makeTournament(server, { size: "4x4", shuffle: "uniform" });
  const names = Array.from({ length: 200 }, (_, index) => `Racer ${index + 1}`);
  const entrants = await enterSockets(server, cup.code, names);
  await page.goto(new URL(cup.path, server.url).href);
  await cup.start();
  const stop = keepMoving(entrants);
  await page.locator(".field-boards [data-state=playing]").first().waitFor();
  return measure(page, ".field-race").finally(stop);
}

/**
 * The server would take over five minutes to accept so many moves, so a short stored race is
 * lengthened on its way to the page: two racers, at 20 moves a second each. Its analysis is made up,
 * and marks every other move as leading away.
 */
async function replay(server, page) {
  const { racers } = await socketRace(server, { size: "4x4", shuffle: "walk:12" });
  const { deal } = racers[0].room;
  await racers[0].play(randomStep({ board: deal }).move);
  for (const racer of racers) racer.resign();
  const id = await racers[0].storedRace();
  const at = Array.from({ length: REPLAY_MOVES }, (_, index) => 50 * (index + 1));
  await page.route(`**/api/races/${id}`, async (route) => {
    const json = await (await route.fetch()).json();
    for (const standing of json.standings) {
      let step = { board: deal };
      const moves = at.map(() => {
        step = randomStep(step);
        return step.move;
      });
      Object.assign(standing, { solution: moves.join(""), at, move_count: REPLAY_MOVES });
    }
    await route.fulfill({ json });
  });
  const away = [...at.keys()].filter((index) => index % 2);
  const runs = racers.map(({ room }) => ({ seat: room.you, splits: [], pauses: [], away }));
  const best = { optimal: true, at_least: 1, solution: "U" };
  await page.route("**/analysis", (route) => route.fulfill({ json: { best, runs } }));
  await page.goto(new URL(`races/${id}`, server.url).href);
  await expect(page.locator(".away-steps")).toContainText("25,000");
  return measure(page, ".gallery .board");
}

const TRIALS = { racing, heats, replay };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TRIALS);
const browser = await chromium.launch(config.use.launchOptions);
const results = {};
try {
  for (const name of wanted) {
    for (const [screen, viewport] of Object.entries(SCREENS)) {
      const server = await startServer();
      const page = await browser.newPage({ viewport, serviceWorkers: "block" });
      try {
        results[`${name}, ${screen}`] = await TRIALS[name](server, page);
      } finally {
        await page.close();
        await server.stop();
      }
    }
  }
} finally {
  await browser.close();
}
console.table(results);
if (Object.values(results).some(({ fps }) => fps < LEAST_FPS)) process.exitCode = 1;
