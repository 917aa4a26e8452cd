import { LANGUAGES } from "../web/support/catalogues.js";
import { expect, test } from "./support/fixtures.js";

const BUDGET_BYTES = 50_000;
/** Over HTTP/1.1, a browser asks for this many files in each round trip. */
const CONNECTIONS = 6;

/** Runs in the page: notes when the board could first be played. */
function weigh() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".board.playable")) return;
    observer.disconnect();
    window.playableAt = performance.now();
  }).observe(document, { childList: true, subtree: true });
}

/** Runs in the page: the document, and each file that came before the board. */
function filesBeforeBoard() {
  return ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .filter(({ name, responseEnd }) => responseEnd <= playableAt && !/favicon|manifest/.test(name))
    .map((entry) => entry.toJSON());
}

for (const locale of LANGUAGES) {
  test(`in ${locale}, home is playable after 50 KB of its own files, and again after none`, async ({
    visit,
    server,
  }) => {
    const urls = [];
    const prepare = (page) =>
      page.on("request", (sent) => urls.push(sent.url())).addInitScript(weigh);
    const { page, ownBoard } = await visit("/", { prepare, locale });
    await expect(ownBoard).toBeVisible();
    const files = await page.evaluate(filesBeforeBoard);
    const total = (size) => files.reduce((sum, file) => sum + file[size], 0);
    console.info(`${locale}: ${files.length} files, ${total("encodedBodySize")} bytes as sent`);
    expect(files.map(({ name }) => name).join()).toContain(`first.${locale}.json`);
    expect(files.length - 1).toBeLessThanOrEqual(CONNECTIONS);
    expect(total("encodedBodySize")).toBeLessThan(total("decodedBodySize"));
    expect(total("encodedBodySize")).toBeLessThanOrEqual(BUDGET_BYTES);
    await expect(page.locator(".home-live header h2")).toBeVisible();
    expect(urls.filter((url) => !url.startsWith(server.url))).toEqual([]);

    await page.goto("about:blank");
    await page.goto(server.url);
    await expect(ownBoard).toBeVisible();
    const sent = (await page.evaluate(filesBeforeBoard)).filter((file) => file.transferSize > 0);
    expect(sent.map(({ entryType }) => entryType)).toEqual(["navigation"]);
  });
}
