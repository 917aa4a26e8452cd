import { expect, test } from "./support/fixtures.js";

test("the phone's menu opens and closes by key, pointer and link", async ({ visit }) => {
  const ada = await visit("/learn", { viewport: { width: 360, height: 640 } });
  const { page } = ada;
  const opener = ada.button("Menu");
  const links = page.getByRole("navigation", { name: "Pages" }).getByRole("link");

  async function closesBy(act) {
    await opener.press("Enter");
    await expect(opener).toHaveAttribute("aria-expanded", "true");
    await expect(links).toHaveCount(5);
    await act();
    await expect(opener).toHaveAttribute("aria-expanded", "false");
    await expect(links).toHaveCount(0);
  }

  await closesBy(async () => {
    await expect(links.nth(3)).toHaveAttribute("aria-current", "page");
    await page.keyboard.press("Tab");
    await expect(links.first()).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(opener).toBeFocused();
  });
  await closesBy(() => opener.click());
  await closesBy(() => page.mouse.click(355, 635));
  await closesBy(() => links.last().press("Tab"));
  await closesBy(() => links.nth(2).click());
  await expect(page).toHaveURL(/leaderboard$/);
});

test("Settings names each language in itself, and stores the choice", async ({ visit }) => {
  const unknown = () => {
    localStorage["tilerace.pref.language"] ??= '"tlh"';
  };
  const ada = await visit("/", { prepare: (page) => page.addInitScript(unknown) });
  await ada.button("Settings").click();
  const picker = ada.page.getByLabel("Language");
  await expect(picker).toHaveValue("browser");
  await expect(picker.locator("option[lang]")).toHaveText(["English", /^Português/, /中文/]);
  await picker.selectOption("en");
  const stored = async () => (await ada.page.context().storageState()).origins[0].localStorage;
  await expect.poll(stored).toContainEqual({ name: "tilerace.pref.language", value: '"en"' });
});

test("a label that the browser has translated stays so until it changes", async ({ visit }) => {
  const ada = await visit("/");
  await expect(ada.nameField).toBeEnabled();
  await ada.button("Race").evaluate((button) => {
    const font = document.createElement("font");
    font.append("Rennen");
    button.replaceChildren(font);
  });
  // A new name draws the home page again.
  await ada.rename("Ada");
  await ada.button("Rennen").click();
  await expect(ada.button("Cancel")).toBeVisible();
});
