import { expect, test } from "./support/fixtures.js";

const BUDGET_BYTES = 50_000;

/** Runs in the page: notes when the board could first be played. */
function weigh() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".board.playable")) return;
    observer.disconnect();
    window.playableAt = performance.now();
  }).observe(document, { childList: true, subtree: true });
}

test("the home page is playable after at most 50 KB, all from its own server", async ({
  visit,
  server,
}) => {
  const urls = [];
  const prepare = (page) =>
    page.on("request", (sent) => urls.push(sent.url())).addInitScript(weigh);
  const { page, ownBoard } = await visit("/", { prepare });
  await expect(ownBoard).toBeVisible();
  const files = await page.evaluate(() =>
    ["navigation", "resource"]
      .flatMap((type) => performance.getEntriesByType(type))
      .filter(({ responseEnd }) => responseEnd <= playableAt)
      .map((entry) => entry.toJSON()),
  );
  const total = (size) => files.reduce((sum, file) => sum + file[size], 0);
  console.info(`${files.length} files, ${total("encodedBodySize")} bytes as sent`);
  expect(files.map(({ name }) => name).join()).toContain("board-view.js");
  expect(total("encodedBodySize")).toBeLessThan(total("decodedBodySize"));
  expect(total("encodedBodySize")).toBeLessThanOrEqual(BUDGET_BYTES);
  await expect(page.getByText("Nobody is racing")).toBeVisible();
  expect(urls.filter((url) => !url.startsWith(server.url))).toEqual([]);
});
