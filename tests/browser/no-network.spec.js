import { isUpgraded, test } from "./support/edited-site.js";
import { expect, SERVER_AWAY } from "./support/fixtures.js";

test.use({ expectedErrors: new RegExp(`${SERVER_AWAY.source}|did not load|Failed to fetch`) });

const link = ({ page }, name) => page.getByRole("link", { name, exact: true }).first();

/** Runs in the page: each cache's name, and the addresses that it holds. */
async function readCaches() {
  const read = async (name) => [
    name,
    (await (await caches.open(name)).keys()).map(({ url }) => url),
  ];
  return Promise.all((await caches.keys()).map(read));
}

async function solveOne(player) {
  await player.button("Start").click();
  await player.press(await player.solution());
  await player.expectText("Solved");
}

test.describe("with a service worker, under a sub-path", () => {
  test.use({ flags: "--base-path /games" });

  async function install(visit, server) {
    const home = `${server.url}/`;
    const player = await visit(home, { serviceWorkers: "allow" });
    await player.page.waitForFunction(() => navigator.serviceWorker.controller);
    // The HTTP cache would do part of the worker's job.
    const devtools = await player.page.context().newCDPSession(player.page);
    await devtools.send("Network.clearBrowserCache");
    return { player, page: player.page, home, devtools };
  }

  test("practice, the pictures and the lessons open with no server", async ({ visit, server }) => {
    const { player, page, home, devtools } = await install(visit, server);
    const { url, data, errors } = await devtools.send("Page.getAppManifest");
    const manifest = JSON.parse(data);
    expect([errors, new URL(manifest.start_url, url).href]).toEqual([[], home]);
    for (const { src, type } of manifest.icons) {
      expect((await fetch(new URL(src, url))).headers.get("content-type")).toBe(type);
    }

    await server.kill();
    const picture = page.waitForResponse(/fox\.svg/);
    await page.goto(`${home}practice?size=3x3&picture=fox`);
    expect((await picture).status()).toBe(200);
    await solveOne(player);
    await page.goto(`${home}learn`);
    await player.expectText("Start with 1");

    await player.button("Settings").click();
    await page.getByLabel("Language").selectOption("pt-BR");
    await expect(page.getByRole("dialog", { name: "Configurações" })).toBeVisible();
  });

  test("it keeps one build's files and nothing else, and pins nobody to them", async ({
    visit,
    server,
    upgrade,
  }) => {
    const { player, page, home } = await install(visit, server);
    await link(player, "Leaderboard").click();
    await player.expectText("Nobody is here yet");
    const folder = async () =>
      home + (await page.locator("meta[name=assets]").getAttribute("content"));
    const before = await folder();
    const [[name, urls], ...others] = await page.evaluate(readCaches);
    expect([name, others]).toEqual([before, []]);
    expect(urls.filter((url) => !url.startsWith(before))).toEqual([]);

    await upgrade();
    await expect.poll(() => isUpgraded(player)).toBe(true);
    const names = () => page.evaluate(() => caches.keys());
    await expect.poll(names).toEqual([await folder()]);
    await server.kill();
    await page.reload();
    expect(await isUpgraded(player)).toBe(true);
  });
});

test("on plain HTTP an open page still reaches practice, and is never reloaded", async ({
  visit,
  server,
}) => {
  const ada = await visit(`http://lan.test:${server.port}/`);
  const { page } = ada;
  expect(await page.evaluate(() => "serviceWorker" in navigator)).toBe(false);
  await expect(ada.nameField).toBeEnabled();
  await page.waitForFunction(() =>
    performance.getEntriesByType("resource").some(({ name }) => name.endsWith("rest.js")),
  );
  await server.kill();
  await link(ada, "How to solve").click();
  await ada.expectText("Start with 1");
  await link(ada, "Leaderboard").click();
  await ada.button("Try again").click();
  await expect(ada.button("Try again")).toBeVisible();

  await ada.button("Settings").click();
  const asked = page.waitForEvent("requestfailed", (request) => request.resourceType() === "fetch");
  await page.getByLabel("Language").selectOption("pt-BR");
  await asked;
  await ada.button("Done").click();
  await link(ada, "Practice").click();
  await expect(ada.button("Start")).toBeVisible();
  await server.restart();
  await expect(page.locator("html")).toHaveAttribute("lang", "pt-BR");
});

test("a view that did not load is tried again without losing the page", async ({ visit }) => {
  const prepare = (page) => page.route(/(race|rest)\.js/, (route) => route.abort());
  const ada = await visit("/", { prepare });
  const { page } = ada;
  await ada.wander(2);
  await page.evaluate(() => Object.assign(window, { isSamePage: true }));
  await link(ada, "Practice").click();
  await ada.button("Try again").click();
  await ada.expectText("This page did not load");
  await page.unrouteAll();
  await ada.button("Try again").click();
  await expect(ada.button("Start")).toBeVisible();
  await expect(ada.nameField).toBeEnabled();
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test("someone who asks for a race with no server is told that practice works", async ({
  visit,
  server,
}) => {
  const ada = await visit();
  await expect(ada.nameField).toBeEnabled();
  await server.kill();
  await ada.button("Race").click();
  await ada.expectText("Practice works without it");
  await server.restart();
  await expect(ada.page.locator(".home-status")).toContainText("4×4");
});
