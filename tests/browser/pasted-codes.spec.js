import { expect, test } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";

test("the code box takes a code or a link with its sentence's punctuation", async ({
  visit,
  server,
}) => {
  const { code } = await socketRoom(server, { count: 1, capacity: 4 });
  for (const pasted of [`「${code}」。`, `(${new URL(`r/${code}`, server.url)}).`]) {
    const { page } = await visit();
    await page.getByLabel("Room or tournament code").fill(pasted);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: "Ready", exact: true })).toBeVisible();
  }
});
