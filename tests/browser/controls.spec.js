import { expect, test, wiretap } from "./support/fixtures.js";

/** Its gap is in the second row and column, and no test's moves solve it. */
const DEAL = "2 1 3 4/5 0 6 7/9 10 11 8/13 15 14 12";

/** Checks that the page has sent just these moves, ever. */
function expectSent(tap, moves) {
  const sent = () =>
    tap.sent.reduce((all, m) => (m.moves ? all.slice(0, m.seq) + m.moves : all), "");
  return expect.poll(sent).toBe(moves);
}

async function type({ page }, ...codes) {
  for (const code of codes) await page.keyboard.press(code);
}

test("keys move tiles by their place, and can be inverted and rebound", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board: DEAL }, { tap });
  const { page } = player;
  await type(player, "KeyW", "KeyA", "KeyS", "KeyD", "KeyI", "KeyJ", "KeyK", "KeyL");
  // A French keyboard has Z where W is.
  await page.dispatchEvent("body", "keydown", { code: "KeyW", key: "z" });
  await page.dispatchEvent("body", "keydown", { code: "KeyS", key: "s", ctrlKey: true });
  await expectSent(tap, "ULDRULDRU");

  await player.configure(async (dialog) => {
    await dialog.getByLabel("Invert keys").check();
    await player.button("Up, key 2: W").click();
    await type(player, "Enter");
    await expect(dialog.getByRole("status")).toContainText("another job");
    await type(player, "KeyA");
    await expect(player.button("Left, key 2: None")).toBeVisible();
    await player.button("Down, key 2: S").click();
    await type(player, "Escape");
    await expect(player.button("Down, key 2: S")).toBeVisible();
    // These are the preview's, and not the race's.
    await type(player, "ArrowDown");
    await expect(dialog.getByRole("img")).toHaveAccessibleName(/Row 4: 13, gap, 15, 12$/);
    await type(player, "ArrowUp");
    await expect(dialog.getByRole("img")).toHaveAccessibleName(/Row 3: 9, gap, 10, 11\./);
  });
  await type(player, "KeyW", "KeyA", "ArrowRight");
  await expectSent(tap, "ULDRULDRUDL");
});

test("keys never scroll the page, fail at an edge or act from a text field", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board: DEAL }, { tap });
  await player.page.evaluate(() => {
    document.documentElement.style.minHeight = "300vh";
    window.uncancelled = [];
    addEventListener("keydown", (event) => event.defaultPrevented || uncancelled.push(event.code));
  });
  await player.press("DDDDRRRR");
  await expectSent(tap, "DR");
  expect(await player.page.evaluate(() => [scrollY, uncancelled])).toEqual([0, []]);

  await player.nameField.focus();
  await type(player, "KeyW", "KeyA", "ArrowLeft", "ArrowUp");
  await expect(player.nameField).toHaveValue("wa");
  await type(player, "Escape", "ArrowLeft");
  await expectSent(tap, "DRL");
});

test("the mouse slides a run as it goes down, and in hover needs no click", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board: DEAL }, { tap });
  const { mouse, keyboard } = player.page;
  const at = await player.grid();
  const moveTo = (x, y) => mouse.move(at(x, y).x, at(x, y).y);
  await moveTo(0, 1);
  await moveTo(3, 1);
  await mouse.down();
  await expectSent(tap, "LL");
  await mouse.up();

  await player.configure(() => player.button("Hover").click());
  await keyboard.down("Control");
  await moveTo(3, 3);
  await moveTo(3, 1);
  await keyboard.up("Control");
  await moveTo(3, 0);
  await expectSent(tap, "LLD");
  // One event crosses the whole board, a little below its diagonal.
  await moveTo(0, 3.2);
  await expectSent(tap, "LLDURURUR");
  await mouse.down();
  await moveTo(2, 3);
  await moveTo(0, 3);
  await mouse.up();
  // This sweep ends beyond the edge.
  await moveTo(4.2, 3);
  await expectSent(tap, "LLDURURURLLL");
});

test("a finger taps, swipes a tile and drags the gap, and never moves the page", async ({
  race,
}) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const tap = wiretap();
  const { player } = await race({ board: DEAL }, { ...phone, tap });
  const { page } = player;
  const at = await player.grid();
  const screen = await page.context().newCDPSession(page);
  async function touch(first, ...rest) {
    const send = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", at(...first));
    for (const cell of rest) await send("touchMove", at(...cell));
    await send("touchEnd");
  }
  await page.evaluate(() => {
    document.documentElement.style.minHeight = "300vh";
    window.takenByBrowser = false;
    addEventListener("pointercancel", () => Object.assign(window, { takenByBrowser: true }));
  });

  await touch([1, 3]);
  await expectSent(tap, "UU");
  await touch([3, 3], [2.5, 3], [2, 3], [1, 3]);
  await expectSent(tap, "UULL");
  await touch([3, 3], [3, 2], [3, 0], [1, 0], [1, -1], [0, -1]);
  await expectSent(tap, "UULLDDDRRR");
  await touch([0, 0], [0, 1], [0, 3]);
  await expectSent(tap, "UULLDDDRRRUUU");
  expect(await page.evaluate(() => [scrollY, takenByBrowser])).toEqual([0, false]);
  await expect(page.locator("html")).toHaveCSS("overscroll-behavior-y", "none");
});
