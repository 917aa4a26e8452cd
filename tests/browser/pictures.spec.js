import { PICTURES } from "../../web/public/js/pictures/catalogue.js";
import { expect, test } from "./support/fixtures.js";

/** The least share of a tile that stands out from its main colour, and that differs from another. */
const LEAST_DETAIL = 0.1;
const LEAST_DIFFERENCE = 0.25;

/** Runs in the page: for each grid, the plainest tile and the two that are most alike. */
async function survey(url) {
  const SAMPLES = 24;
  // Far enough apart in RGB that a gradient across one tile does not count.
  const differ = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > 60;
  const share = (tile, test) => tile.filter(test).length / tile.length;
  const least = (scores) => scores.reduce((a, b) => (b.score < a.score ? b : a));
  const { croppedPicture } = await loadModule("js/board/picture.js");

  async function tilesOf(width, height) {
    const { url: src } = await croppedPicture(url, { width, height });
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const canvas = new OffscreenCanvas(width * SAMPLES, height * SAMPLES);
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return Array.from({ length: width * height }, (_, cell) => {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      const { data } = pen.getImageData(x * SAMPLES, y * SAMPLES, SAMPLES, SAMPLES);
      return Array.from({ length: SAMPLES ** 2 }, (_, at) => data.slice(4 * at, 4 * at + 3));
    });
  }

  function detail(tile) {
    const median = (channel) => tile.map((pixel) => pixel[channel]).sort((a, b) => a - b);
    const main = [0, 1, 2].map((channel) => median(channel)[tile.length / 2]);
    return share(tile, (pixel) => differ(pixel, main));
  }

  const grids = [];
  for (const width of [2, 3, 4, 5]) {
    for (const height of [2, 3, 4, 5]) {
      const tiles = await tilesOf(width, height);
      const details = tiles.map((tile, a) => ({ name: `tile ${a + 1}`, score: detail(tile) }));
      const pairs = tiles.flatMap((tile, a) =>
        tiles.slice(0, a).map((other, b) => ({
          name: `tiles ${b + 1} and ${a + 1}`,
          score: share(tile, (pixel, at) => differ(pixel, other[at])),
        })),
      );
      grids.push({ size: `${width}x${height}`, plainest: least(details), closest: least(pairs) });
    }
  }
  return grids;
}

test("in every picture, up to 5x5, each tile has detail and no two are alike", async ({
  visit,
}) => {
  const { page } = await visit();
  for (const { id } of PICTURES) {
    const grids = await page.evaluate(survey, `/assets/pictures/${id}.svg`);
    expect(grids).toHaveLength(16);
    for (const { size, plainest, closest } of grids) {
      expect.soft(plainest.score, `${id} ${size} ${plainest.name}`).toBeGreaterThan(LEAST_DETAIL);
      expect.soft(closest.score, `${id} ${size} ${closest.name}`).toBeGreaterThan(LEAST_DIFFERENCE);
    }
  }
});

test("every picture is a small SVG of plain shapes", async ({ server }) => {
  for (const { id } of PICTURES) {
    const response = await fetch(new URL(`assets/pictures/${id}.svg`, server.url));
    expect(response.headers.get("content-type")).toContain("image/svg+xml");
    const svg = await response.text();
    expect(svg.length).toBeLessThan(25_000);
    expect(svg).not.toMatch(/<(script|style|filter|text|image|foreignObject)\b|href="[^#]/);
  }
});

test.describe("a picture that cannot be fetched", () => {
  test.use({ expectedErrors: /net::ERR_/ });

  test("gives way to numbers, and shows once it can be", async ({ visit }) => {
    const prepare = (page) => page.route("**/fox.svg", (route) => route.abort());
    const { page, ownBoard } = await visit("/practice?picture=fox", { prepare });
    await expect(ownBoard).toHaveAttribute("data-picture", "failed");
    await page.unrouteAll();
    await expect(ownBoard).toHaveAttribute("data-picture", "shown");
    await expect(page.locator(".goal img")).not.toHaveClass("failed");
  });
});
