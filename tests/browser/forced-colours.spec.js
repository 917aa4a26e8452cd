import { expect, test } from "./support/fixtures.js";

/** White on black, with the page's own theme set against it. */
const FORCED = {
  forcedColors: "active",
  colorScheme: "dark",
  reducedMotion: "reduce",
  prepare: (page) =>
    page.addInitScript(() => localStorage.setItem("tilerace.pref.theme", '"light"')),
};

/** The share of an element's pixels that stand out from black, less `inset` pixels at each edge. */
async function brightShare(element, inset = 0) {
  const png = [...(await element.screenshot())];
  return element.page().evaluate(
    async ([png, inset]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
      const [width, height] = [image.width - 2 * inset, image.height - 2 * inset];
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      pen.drawImage(image, -inset, -inset);
      const greens = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
      return greens.filter((green) => green > 128).length / greens.length;
    },
    [png, inset],
  );
}

const expectBright = (element, share, inset) =>
  expect.poll(() => brightShare(element, inset), { message: `${element}` }).toBeGreaterThan(share);

test("in forced colours a choice, a switch and a chosen picture show", async ({ visit }) => {
  const player = await visit("/", FORCED);
  const { page } = player;
  // The focus must not hide the state.
  await player.button("3×3").press("Enter");
  await expectBright(player.button("3×3"), 0.7);
  expect(await brightShare(player.button("4×4"))).toBeLessThan(0.2);
  await expectBright(player.button("Settings"), 0.05);

  await player.configure(async (dialog) => {
    const toggle = dialog.getByLabel("Mute sounds");
    await expectBright(toggle, 0.3);
    await toggle.check();
    await expect(toggle).not.toHaveCSS("background-color", "rgb(0, 0, 0)");
  });

  await page.getByRole("link", { name: "Picture puzzles" }).click();
  await player.button("Puzzle").click();
  const borders = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => all.map((one) => getComputedStyle(one).borderColor));
  const [chosen] = await borders(":checked + .thumbnail");
  expect((await borders(".thumbnail")).filter((colour) => colour === chosen)).toHaveLength(1);
});

test("in forced colours tiles have edges, and progress and a replay's controls show", async ({
  race,
}) => {
  const { player, rival } = await race({}, FORCED);
  const { page } = player;
  const tile = player.ownBoard.locator(".tile-face").first();
  await expect(tile).toHaveCSS("outline", "rgb(255, 255, 255) solid 1px");

  const rail = page.locator(".own-lane .lane-rail");
  expect(await brightShare(rail)).toBeLessThan(0.3);
  const moves = await player.solution();
  await player.press(moves.slice(0, -1));
  await expectBright(rail, 0.6);

  await player.press(moves.slice(-1));
  rival.resign();
  await page.getByRole("link", { name: "Replay", exact: true }).click();
  await expectBright(page.locator(".transport .primary"), 0.03, 6);
  await page.locator(".transport input").press("Home");
  await expect(page.locator(".chart-playhead > div")).not.toHaveCSS("background-image", "none");
});
