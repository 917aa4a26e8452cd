import { setInterval } from "node:timers/promises";
import { applyMove, formatBoard, solvedBoard } from "../../web/public/js/rules/board.js";
import { expect, test } from "./support/fixtures.js";
import { KEYS } from "./support/player.js";

const INPUTS = 90;

/** Runs in the page: notes the frame of each `move`, and where the gap is drawn after each key. */
function record() {
  const log = { sent: [], gaps: [] };
  window.log = log;
  let frame = 0;
  let inKey = false;
  (function count() {
    frame += 1;
    requestAnimationFrame(count);
  })();

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const message = JSON.parse(text);
    if (message.type === "move") log.sent.push({ ...message, frame, inKey });
    send.call(this, text);
  };

  // Added at go, so that it hears each key just after the board has, and before any frame.
  window.watchKeys = () => {
    addEventListener("keydown", () => (inKey = true), { capture: true });
    addEventListener("keydown", () => {
      inKey = false;
      const tiles = [...document.querySelectorAll(".playable .tile")];
      const side = Math.sqrt(tiles.length + 1);
      const cells = tiles.map(({ style }) => {
        const [x, y = 0] = style.transform.match(/\d+/g);
        return (y * side + Number(x)) / 100;
      });
      log.gaps.push(cells.reduce((rest, cell, index) => rest + index + 1 - cell, 0));
    });
  };
}

for (const side of [4, 16]) {
  test(`60 keys a second on ${side}x${side} are all drawn and sent in order`, async ({ race }) => {
    // Laps of the last corner lead away from the goal, and the keys retrace them.
    const away = "RRDDLLUU".repeat(5) + "RDLU".repeat(2) + "RRRDDDLLLUUU".repeat(4);
    const boards = [solvedBoard({ width: side, height: side })];
    for (const move of away.slice(0, INPUTS)) boards.unshift(applyMove(boards[0], move));
    const moves = [...away.slice(0, INPUTS)].reverse().map((move) => "DURL"["UDLR".indexOf(move)]);

    const prepare = (page) => page.addInitScript(record);
    const { player } = await race({ board: formatBoard(boards[0]) }, { prepare });
    await player.page.evaluate(() => watchKeys());
    // The keys keep their pace whether or not the page does.
    const presses = [];
    for await (const _ of setInterval(1000 / 60)) {
      presses.push(player.page.keyboard.down(KEYS[moves[presses.length]]));
      if (presses.length === INPUTS) break;
    }
    await Promise.all(presses);
    await player.expectHeadline("You win!");
    await expect(player.figure("Moves")).toHaveText(`${INPUTS}`);

    const { sent, gaps } = await player.page.evaluate(() => log);
    expect(gaps).toEqual(boards.slice(1).map(({ gap }) => gap));
    const solving = sent.findIndex(({ seq, moves }) => seq + moves.length === INPUTS);
    const upToSolve = sent.slice(0, solving + 1);
    expect(upToSolve.map(({ moves }) => moves).join("")).toBe(moves.join(""));
    expect(sent[solving].inKey).toBe(true);
    const frames = sent.slice(0, solving).map(({ frame }) => frame);
    expect(frames).toEqual([...new Set(frames)]);
  });
}
