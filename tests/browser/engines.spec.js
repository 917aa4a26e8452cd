import { applyMove, formatBoard, parseBoard } from "../../web/public/js/rules/board.js";
import { ENGINES, test } from "./support/engines/index.js";
import { expect } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";
import { solve } from "./support/solve.js";

/** Runs in the page: the middle of the button that says "Ready". */
function findReady() {
  const button = [...document.querySelectorAll("button")].find(
    (one) => one.textContent === "Ready",
  );
  const box = button?.getBoundingClientRect();
  return box?.width ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
}

/** Runs in the page: where the player's board is, in a screenshot's pixels. */
function findBoard() {
  const box = document.querySelector(".board.playable .board-cells").getBoundingClientRect();
  return { x: box.x, y: box.y, side: box.width, viewport: innerWidth };
}

/**
 * Runs in Chromium. Reads a 3x3 board from a screenshot as a player would: each cell is named for the
 * part of the picture that it looks like, or is 0 if it is like none.
 */
async function readScreenshot({ png, box, picture }) {
  const SAMPLES = 12;
  /** The most that a colour channel of a cell may differ, on average, from its part of the picture. */
  const TOLERANCE = 20;

  /** The nine cells of a square in an image, each without its edges. */
  async function cellsOf(src, squareIn) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const bitmap = await createImageBitmap(image);
    const [x, y, side] = squareIn(image);
    const cell = side / 3;
    return Array.from({ length: 9 }, (_, at) => {
      const [left, top] = [x + ((at % 3) + 0.1) * cell, y + (Math.floor(at / 3) + 0.1) * cell];
      const pen = new OffscreenCanvas(SAMPLES, SAMPLES).getContext("2d");
      pen.imageSmoothingQuality = "high";
      pen.drawImage(bitmap, left, top, cell * 0.8, cell * 0.8, 0, 0, SAMPLES, SAMPLES);
      return pen.getImageData(0, 0, SAMPLES, SAMPLES).data.filter((_, channel) => channel % 4 < 3);
    });
  }

  const parts = await cellsOf(picture, ({ width }) => [0, 0, width]);
  const cells = await cellsOf(`data:image/png;base64,${png}`, ({ width }) =>
    [box.x, box.y, box.side].map((length) => (length * width) / box.viewport),
  );
  const difference = (a, b) =>
    a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
  return cells.map((cell) => {
    const differences = parts.map((part) => difference(cell, part));
    const least = Math.min(...differences);
    return least < TOLERANCE ? differences.indexOf(least) + 1 : 0;
  });
}

for (const engine of Object.keys(ENGINES)) {
  test(`a race with a picture is seen, played and won in ${engine}`, async ({
    launch,
    server,
    page,
  }) => {
    const tab = await launch(engine);
    const { code, racers } = await socketRoom(server, { count: 1, picture: "fox" });
    const [rival] = racers;
    const svg = await (await fetch(new URL("assets/pictures/fox.svg", server.url))).text();
    const picture = `data:image/svg+xml,${encodeURIComponent(svg)}`;

    async function expectToShow(board) {
      async function read() {
        const box = await tab.evaluate(findBoard);
        return page.evaluate(readScreenshot, { png: await tab.screenshot(), box, picture });
      }
      await expect.poll(read, { message: "the picture's parts" }).toEqual([...board.tiles]);
    }

    await tab.open(new URL(`r/${code}`, server.url).href);
    await expect.poll(() => tab.evaluate(findReady)).not.toBeNull();
    await tab.click(await tab.evaluate(findReady));
    rival.ready();
    await rival.expectPhase("racing");
    const deal = parseBoard(rival.board());
    await expectToShow(deal);

    const moves = solve(rival.board());
    const halfway = [...moves.slice(0, 4)].reduce(applyMove, deal);
    await tab.press(moves.slice(0, 4));
    await rival.expectToSee(formatBoard(halfway));
    await expectToShow(halfway);

    await tab.press(moves.slice(4));
    await rival.expectToSee("1 2 3/4 5 6/7 8 0");
    rival.resign();
    const headline = () => document.querySelector(".result h1")?.textContent;
    await expect.poll(() => tab.evaluate(headline)).toMatch(/^You w[io]n/);
  });
}

for (const engine of Object.keys(ENGINES)) {
  test(`a practice solve is stored, and a SlidySim link opens, in ${engine}`, async ({
    launch,
    server,
  }) => {
    const tab = await launch(engine);
    const open = (path) => tab.open(new URL(path, server.url).href);
    const shown = () => tab.evaluate(() => document.querySelector("main")?.textContent ?? "");
    await open("practice?board=1,2,3/0,5,6/4,7,8");
    await expect.poll(shown).toContain("Your times will gather here.");
    await tab.press("ULL");
    await expect.poll(shown).toContain("Solved!");

    await open("replay?r=eNqLVgr1MVLSMTMwMNBRMlQwUjDWN1AwVTDTN1EwV7BQ0ok20DEGSpkaGMTGAgDBIwi4");
    await expect.poll(shown).toContain("0.500 · 3 moves");
    await open("practice?board=1,2,3/0,5,6/4,7,8");
    await expect.poll(shown).toMatch(/1 \(\d+\.\d\d\)/);
  });
}
