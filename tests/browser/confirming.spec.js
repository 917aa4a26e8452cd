import { expect, test } from "./support/fixtures.js";

test("a double tap does not delete a practice time, and the question keeps the button's place", async ({
  visit,
}) => {
  const ada = await visit("/practice?size=2x2", { reducedMotion: "reduce" });
  await ada.button("Start").click();
  await ada.press(await ada.solution());
  await ada.button("History").click();
  const place = await ada.button("Delete").boundingBox();
  await ada.button("Delete").dblclick();
  await expect(ada.page.locator(".solve-table tbody tr")).toHaveCount(1);
  const asking = await ada.button("Sure?").boundingBox();
  for (const [side, before] of Object.entries(place)) {
    expect(asking[side], side).toBeCloseTo(before, 0);
  }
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
  const ada = await visit("/", { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" });
  await expect(ada.nameField).toBeEnabled();
  const field = await ada.nameField.boundingBox();
  await ada.button("Settings").click();
  const done = await ada.button("Done").boundingBox();
  const [x, y] = [Math.max(field.x, done.x) + 6, Math.max(field.y, done.y) + 6];
  expect(x < field.x + field.width && y < field.y + field.height).toBe(true);
  await ada.page.mouse.dblclick(x, y);
  await expect(ada.page.getByRole("dialog")).toHaveCount(0);
  await expect(ada.nameField).not.toBeFocused();
});
