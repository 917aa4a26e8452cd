import { expect, startAgainstSocket, test } from "./support/fixtures.js";

function countRequests() {
  navigator.storage.persist = async () => {
    sessionStorage.requests = Number(sessionStorage.requests ?? 0) + 1;
    return false;
  };
}

test("a guest with a best is invited to add a password, once and at home", async ({
  visit,
  server,
}) => {
  const ada = await visit("/", { prepare: (page) => page.addInitScript(countRequests) });
  const { page } = ada;
  const requests = () => page.evaluate(() => Number(sessionStorage.requests ?? 0));
  const notice = page.getByRole("region", { name: "Notice" });
  const { rival } = await startAgainstSocket(ada, server);
  await ada.press(await ada.solution(), { holdMs: 30 });
  rival.resign();
  await ada.expectPhase("over");
  await expect(notice).toHaveCount(0);
  expect(await requests()).toBe(0);

  await ada.button("Leave").click();
  await ada.button("Really leave?").click();
  await expect(notice.getByRole("link", { name: "Add a password" })).toHaveAttribute(
    "href",
    /\/account$/,
  );
  expect(await requests()).toBe(1);
  const stored = () => page.evaluate(() => localStorage["tilerace.safekeeping"]);
  const atFirst = await stored();
  await page.reload();
  await expect(notice).toBeVisible();
  expect(await stored()).toBe(atFirst);
  await ada.button("Dismiss").click();
  await expect(notice).toHaveCount(0);
  const asked = await page.evaluate(() => JSON.parse(localStorage["tilerace.safekeeping"]));
  expect(asked).toMatchObject({ persistence: true, declined: true });

  // Once the invitation is due again it comes alone, and leaves when the player queues.
  await page.evaluate(() => {
    localStorage["tilerace.safekeeping"] = JSON.stringify({ persistence: true, invitedAt: 1 });
  });
  await page.reload();
  await expect(notice).toBeVisible();
  expect(await requests()).toBe(1);
  await ada.queue();
  await expect(notice).toHaveCount(0);
});
