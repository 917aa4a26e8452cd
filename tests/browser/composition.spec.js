import { register } from "./support/accounts.js";
import { expect, test, wiretap } from "./support/fixtures.js";

/** Each presses a key that an input method takes, as one kind of browser reports it. */
const BROWSERS = {
  async "Chromium and Firefox"(page, key) {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Input.imeSetComposition", {
      text: "月",
      selectionStart: 1,
      selectionEnd: 1,
    });
    await page.keyboard.press(key);
    await devtools.send("Input.insertText", { text: "月" });
  },
  async Safari(page, key) {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Input.insertText", { text: "月" });
    const event = { key, code: key, windowsVirtualKeyCode: 229 };
    const text = key === "Enter" ? "\r" : undefined;
    await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
    await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
  },
};

for (const [browser, compose] of Object.entries(BROWSERS)) {
  test(`keys of a composition, as in ${browser}, keep a field as it is`, async ({ visit }) => {
    const tap = wiretap();
    const { page, nameField } = await visit("/", { prepare: tap.prepare });
    await nameField.fill("A");
    await compose(page, "Escape");
    await compose(page, "Enter");
    await expect(nameField).toHaveValue("A月月");
    await page.keyboard.type("!");
    await page.keyboard.press("Enter");
    await expect(nameField).not.toBeFocused();
    const renames = tap.sent.filter(({ type }) => type === "rename");
    expect(renames.map(({ name }) => name)).toEqual(["A月月!"]);

    const code = page.getByLabel("Room or tournament code");
    await code.focus();
    await compose(page, "Enter");
    await expect(code).toHaveValue("月");
    await expect(code).toHaveAttribute("aria-invalid", "false");
  });
}

test("Escape in a composition leaves its dialog open", async ({ visit }) => {
  const ada = await register(visit);
  await ada.button("Delete my account…").click();
  const dialog = ada.page.getByRole("dialog");
  // A password field composes only while it shows its text.
  const field = dialog.getByLabel("Password");
  await field.evaluate((input) => input.setAttribute("type", "text"));
  await field.focus();
  for (const compose of Object.values(BROWSERS)) await compose(ada.page, "Escape");
  await expect(field).toHaveValue("月月");
  await ada.page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
});
