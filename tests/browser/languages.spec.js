import { readCatalogue } from "../web/support/catalogues.js";
import { expect, test } from "./support/fixtures.js";

const [pt, zh] = ["pt-BR", "zh-Hans"].map(readCatalogue);
const expectLanguage = ({ page }, tag) => expect(page.locator("html")).toHaveAttribute("lang", tag);

test("the page takes the first of the browser's languages that it has", async ({ visit }) => {
  for (const [wanted, tag] of [
    ["de zh-TW en", "zh-Hans"],
    ["pt-PT", "pt-BR"],
    ["en-GB pt-BR", "en"],
    ["fi", "en"],
  ]) {
    const prepare = (page) =>
      page.addInitScript((value) => {
        Object.defineProperty(navigator, "languages", { value });
      }, wanted.split(" "));
    const ada = await visit("/", { prepare });
    await expectLanguage(ada, tag);
    await expect(ada.button(readCatalogue(tag)["home.raceFriend"])).toBeVisible();
  }
});

test("a guest's name, a refusal and a link's preview are in the language", async ({ visit }) => {
  const lin = await visit("/", { locale: "zh-CN" });
  const name = lin.page.getByLabel(zh["name.label"], { exact: true });
  await expect(name).toHaveValue(/^\p{Script=Han}+$/u);
  await name.fill("林\u202e");
  await name.press("Enter");
  const refusals = Object.keys(zh).filter((key) => key.startsWith("refusal.bad_value.name_"));
  const said = new RegExp(refusals.map((key) => zh[key].replace(/\{\w+\}/g, ".+")).join("|"));
  await lin.expectText(said);
  await name.fill("小林");
  await name.press("Enter");

  await lin.button(zh["home.raceFriend"]).click();
  const field = lin.page.getByLabel(zh["lobby.invitationLink"]);
  await expect(field).toHaveValue(/\/r\/\w+/);
  const link = await field.inputValue();
  // As a chat app asks, with no language of its own.
  const preview = await (await fetch(link)).text();
  const title = zh["preview.invitationTitle"].replace("{name}", "小林");
  expect(preview).toContain(title.replace("{site}", "Tilerace"));
  const friend = await visit(link, { locale: "pt-BR" });
  await expect(friend.button(pt["room.ready"])).toBeVisible();
});

test("a language chosen in Settings comes at once, stays, and reaches other tabs", async ({
  visit,
}) => {
  const ada = await visit("/learn");
  const other = await visit("/practice", { tabOf: ada });
  await ada.button("Settings").click();
  await ada.page.getByLabel("Language").selectOption({ label: "Português (Brasil)" });
  await expect(ada.page.getByRole("dialog", { name: pt["settings.title"] })).toBeVisible();
  await expect(ada.page.getByLabel(pt["settings.language"])).toBeFocused();
  await expect(other.button(pt["practice.start"])).toBeVisible();

  await ada.page.reload();
  await ada.button(pt["settings.title"]).click();
  await ada.page.getByLabel(pt["settings.language"]).selectOption("browser");
  await expectLanguage(ada, "en");
});

test("arrow keys pass over languages, and Enter or leaving the list chooses one", async ({
  visit,
}) => {
  const ada = await visit("/learn");
  const { page } = ada;
  await ada.button("Settings").click();
  await ada.button("Done").press("Tab");
  await expect(page.getByLabel("Language")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  await ada.expectText("In a race or a solve, it takes effect afterwards.");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowDown");
  await ada.expectText("Press Enter to use this language.");
  expect(await page.evaluate(() => localStorage["tilerace.pref.language"])).toBeUndefined();
  await page.keyboard.press("Enter");
  await expect(page.getByLabel(zh["settings.language"])).toBeFocused();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Tab");
  await expectLanguage(ada, "pt-BR");
});

test("a language chosen in a race waits for its end", async ({ race }) => {
  const { player, rival } = await race({}, { prepare: (page) => page.clock.install() });
  await player.configure((dialog) => dialog.getByLabel("Language").selectOption("zh-Hans"));
  for (let step = 0; step < 6; step++) await player.page.clock.fastForward(900);
  await player.press(await player.solution());
  rival.resign();
  await player.expectHeadline("You win");
  await player.expectPhase("over");
  await player.page.clock.fastForward(11_000);
  await player.expectText(zh["result.youWin"]);
});

test("a new language waits for a half-typed form, and says so", async ({ visit }) => {
  const ada = await visit("/account");
  const field = ada.page.getByLabel("Name", { exact: true }).last();
  await field.fill("Ada");
  await ada.configure(async (dialog) => {
    await dialog.getByLabel("Language").selectOption("pt-BR");
    await ada.expectText("Saved. It takes effect once");
  });
  await expect(field).toHaveValue("Ada");
  await field.clear();
  await expectLanguage(ada, "pt-BR");
});
