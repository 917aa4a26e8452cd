import { expect, test } from "./support/fixtures.js";

/** Runs in the page: every way of reading a canvas gives one flat colour, and no error. */
function spoilCanvas() {
  function spoil(owner, name, penOf) {
    const read = owner.prototype[name];
    owner.prototype[name] = function (...args) {
      const pen = penOf(this);
      pen.fillStyle = "#9a4";
      pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
      return read.apply(this, args);
    };
  }
  spoil(CanvasRenderingContext2D, "getImageData", (pen) => pen);
  spoil(HTMLCanvasElement, "toBlob", (canvas) => canvas.getContext("2d"));
  spoil(HTMLCanvasElement, "toDataURL", (canvas) => canvas.getContext("2d"));
}

const SPOILED = { prepare: (page) => page.addInitScript(spoilCanvas) };

/** Runs in the page: a PNG of coloured squares, in base64. */
function drawSquares([width, height]) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  for (let square = 0; square < 48; square++) {
    pen.fillStyle = `hsl(${square * 77} 90% 50%)`;
    pen.fillRect((square % 8) * (width / 8), (square >> 3) * (height / 6), width / 8, height / 6);
  }
  return canvas.toDataURL().split(",")[1];
}

async function photoFile(page, width, height) {
  const buffer = Buffer.from(await page.evaluate(drawSquares, [width, height]), "base64");
  return { name: "a.png", mimeType: "image/png", buffer };
}

/** Runs in the page: how far apart two images' colour channels are, on average. */
async function difference(images) {
  const SIDE = 60;
  async function pixels(base64) {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]),
    );
    const pen = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, SIDE, SIDE);
    return pen.getImageData(0, 0, SIDE, SIDE).data;
  }
  const [a, b] = await Promise.all(images.map(pixels));
  return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
}

async function expectAlike(page, ...images) {
  const encoded = images.map((image) => image.toString("base64"));
  expect(await page.evaluate(difference, encoded)).toBeLessThan(3);
}

async function look({ ownBoard }) {
  await expect(ownBoard).toHaveAttribute("data-picture", "shown");
  return ownBoard.locator(".board-cells").screenshot({ animations: "disabled" });
}

test("a built-in picture looks the same as elsewhere, on a board of any shape", async ({
  visit,
  server,
}) => {
  const players = [await visit("about:blank"), await visit("about:blank", SPOILED)];
  for (const query of ["board=1,2,3,4/0,5,6,7", "board=1,2/0,3/5,4", "size=4x2"]) {
    const link = new URL(`practice?picture=town&${query}`, server.url).href;
    for (const { page } of players) await page.goto(link);
    await expectAlike(players[0].page, await look(players[0]), await look(players[1]));
  }
});

test("a practice photo looks the same as elsewhere, also after a reload", async ({ visit }) => {
  const link = "/practice?board=1,2,3/4,0,6/7,5,8";
  const [plain, spoiled] = [await visit(link), await visit(link, SPOILED)];
  const file = await photoFile(plain.page, 800, 600);
  for (const player of [plain, spoiled]) {
    await player.button("Puzzle").click();
    await player.page.getByLabel("Your photo").setInputFiles(file);
    await player.button("Done").click();
  }
  const expected = await look(plain);
  await expectAlike(plain.page, expected, await look(spoiled));
  await spoiled.page.reload();
  await expectAlike(plain.page, expected, await look(spoiled));
});

test("a host's photo is sent untouched, or not at all if the server cannot take it", async ({
  visit,
  page,
}) => {
  const host = await visit("/", SPOILED);
  let uploads = 0;
  host.page.on("request", (request) => {
    if (request.method() === "PUT") uploads += 1;
  });
  async function save(file) {
    await host.page.locator("input[type=file]").setInputFiles(file);
    await host.button("Save").click();
  }
  await host.invite();
  await host.button("Room settings").click();
  await save(await photoFile(page, 2049, 600));
  await host.expectText("choose a photo of at most 2 MB and 2048 pixels a side");
  expect(uploads).toBe(0);

  const file = await photoFile(page, 2048, 600);
  await save(file);
  await host.expectText("3×3 · Photo");
  const stored = host.page.locator('img[src*="api/photos/"]').first();
  const response = await fetch(await stored.evaluate(({ src }) => src));
  await expectAlike(page, file.buffer, Buffer.from(await response.arrayBuffer()));
});
