import { register } from "./support/accounts.js";
import { expect, test, wiretap } from "./support/fixtures.js";

const renames = (tap) => tap.sent.filter(({ type }) => type === "rename").map(({ name }) => name);

test("an account is renamed only after a warning about its sign-in name", async ({ visit }) => {
  const tap = wiretap();
  const ada = await register(visit, { prepare: tap.prepare });
  await ada.nameField.fill("Slip");
  await ada.page.getByRole("heading", { level: 1 }).click();
  await expect(ada.nameField).toHaveValue("Ada");

  const question = ada.page.getByRole("dialog", { name: "Change your sign-in name?" });
  await ada.rename("Second thoughts");
  await expect(question).toContainText("no longer as “Ada”");
  await ada.page.keyboard.press("Enter");
  await expect(question).toHaveCount(0);
  await expect(ada.nameField).toHaveValue("Ada");

  await ada.rename("Lovelace");
  await ada.button("Change my name").click();
  await ada.expectText("You are signed in as Lovelace");
  expect(renames(tap)).toEqual(["Lovelace"]);
});

test("a guest's name is saved when they leave the field, not when the page does", async ({
  visit,
}) => {
  const tap = wiretap();
  const guest = await visit("/account", { prepare: tap.prepare });
  await guest.expectText("You are playing as the guest");
  const given = await guest.nameField.inputValue();
  const interruptions = [
    async () => (await loadModule("js/ui/name-editor.js")).abandonNameEdit(),
    () => document.querySelector("main button").focus(),
  ];
  for (const interrupt of interruptions) {
    await guest.nameField.fill("Anwasdn");
    await guest.page.evaluate(interrupt);
    await expect(guest.nameField).toHaveValue(given);
    await expect(guest.nameField).not.toBeFocused();
  }

  await guest.nameField.fill("月");
  await guest.nameField.dispatchEvent("keydown", { key: "Escape", isComposing: true });
  await guest.page.getByRole("heading", { level: 1 }).click();
  await guest.expectText("You are playing as the guest 月");
  expect(renames(tap)).toEqual(["月"]);
});
