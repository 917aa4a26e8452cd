import { expect, test } from "./support/fixtures.js";

test("a double tap does not delete a practice time", async ({ visit }) => {
  const ada = await visit("/practice?size=2x2");
  await ada.button("Start").click();
  await ada.press(await ada.solution());
  await ada.button("History").click();
  await ada.button("Delete").dblclick();
  await expect(ada.page.locator(".history tbody tr")).toHaveCount(1);
  await ada.button("Sure?").click();
  await ada.expectText("No solves yet");
});

test("a double tap does not delete an account, wherever its second tap lands", async ({
  visit,
}) => {
  const guest = await visit("/account");
  const deletions = [];
  guest.page.on("request", (sent) => sent.method() === "DELETE" && deletions.push(sent.url()));
  await guest.button("Delete my account…").evaluate((opener) => {
    opener.click();
    for (const answer of document.querySelectorAll("dialog:modal button")) answer.click();
  });
  await guest.button("Keep my account").click();
  expect(deletions).toEqual([]);
});

test("a double click that closes a dialog does not enter the field behind it", async ({
  visit,
}) => {
  const ada = await visit();
  await ada.button("Settings").click();
  const { x, y } = await ada.nameField.boundingBox();
  await ada.button("Done").evaluate(
    (done, [x, y]) => {
      Object.assign(done.style, { position: "fixed", left: `${x}px`, top: `${y}px` });
    },
    [x, y],
  );
  await ada.page.mouse.dblclick(x + 8, y + 8);
  await expect(ada.page.getByRole("dialog")).toHaveCount(0);
  await expect(ada.nameField).not.toBeFocused();
});
