import { once } from "node:events";
import { createServer } from "node:http";
import { finishedRace } from "./support/admin.js";
import { expectAccessible } from "./support/axe.js";
import { test as base, expect } from "./support/fixtures.js";
import { socketRace } from "./support/socket-player.js";
import { enterSockets, makeTournament, solveOnSocket } from "./support/tournament.js";

/** Runs in each frame, as a browser that blocks a third party's storage does. */
function blockStorage() {
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  }
}

const test = base.extend({
  /** Opens a page of another site, which holds this markup, or a frame of this path. */
  embed: async ({ visit, server }, use) => {
    const blog = createServer((request, response) => {
      const markup = new URL(request.url, server.url).searchParams.get("markup") ?? "";
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(markup);
    });
    await once(blog.listen(0, "127.0.0.1"), "listening");
    await use(async (what) => {
      const markup = what.startsWith("<")
        ? what
        : `<iframe src="${new URL(what, server.url)}" width="640" height="480"></iframe>`;
      const url = `http://lan.test:${blog.address().port}/?${new URLSearchParams({ markup })}`;
      const { page } = await visit(url, { prepare: (page) => page.addInitScript(blockStorage) });
      return { page, frame: page.frameLocator("iframe") };
    });
    blog.close().closeAllConnections();
  },
});

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function copied(player, label) {
  await player.button(label).click();
  await expect(player.button("Copied")).toBeVisible();
  return player.page.evaluate(() => navigator.clipboard.readText());
}

/** Follows a link in the frame, and gives the path of the tab that it opens. */
async function pathOfNewTab({ page, frame }, name) {
  const opened = page.context().waitForEvent("page");
  await frame.getByRole("link", { name }).press("Enter");
  const tab = await opened;
  await tab.waitForURL(/^http/);
  return new URL(tab.url()).pathname;
}

test("a replay's embed code gives the boards and the play controls alone", async ({
  visit,
  server,
  embed,
}) => {
  const { race } = await finishedRace(server);
  const ada = await visit(`/races/${race}`, CLIPBOARD);
  const blog = await embed(await copied(ada, "Copy embed code"));
  const { frame } = blog;
  await expect(frame.locator(".board")).toHaveCount(2);
  await expect(frame.getByRole("button")).toHaveCount(5);
  await expect(frame.getByRole("link")).toHaveCount(1);
  await frame.locator('[data-icon="skip back"]').click();
  await expect(frame.getByRole("timer")).toHaveText("0.00");
  expect(await pathOfNewTab(blog, "Open on Tilerace")).toBe(`/races/${race}`);
  await expect(frame.locator(".embed-replay")).toBeVisible();

  const { page } = await visit(`/races/${race}/embed`);
  await expect(page.locator(".board")).toHaveCount(2);
  await expectAccessible(page);
});

test("a tournament's embedded standings follow its races", async ({ visit, server, embed }) => {
  const cup = await makeTournament(server, { rounds: 1 });
  const [ada, bo] = await enterSockets(server, cup.code, ["Ada", "Bo"]);
  const fan = await visit(cup.path, CLIPBOARD);
  const { frame } = await embed(await copied(fan, "Copy the standings’ embed code"));
  await expect(frame.getByRole("listitem")).toHaveText(["Ada", "Bo"]);
  await cup.start();
  await solveOnSocket(bo);
  ada.resign();
  await expect(frame.locator(".tournament-standings li")).toHaveText([/^1Bo/, /^2Ada/]);
  await expect(frame.locator("button, input").filter({ visible: true })).toHaveCount(0);
});

test("the TV in a frame opens its links in a new tab, and draws no other page", async ({
  visit,
  server,
  embed,
}) => {
  const blog = await embed(
    await copied(await visit("/watch", CLIPBOARD), "Copy the TV’s embed code"),
  );
  const { frame } = blog;
  await expect(frame.getByRole("link")).toHaveCount(2);
  expect(await pathOfNewTab(blog, "Back to the start")).toBe("/");
  await socketRace(server, { listed: true });
  await expect(frame.locator(".board")).toHaveCount(2);

  await frame.locator("body").evaluate(() => {
    history.pushState(null, "", "account");
    dispatchEvent(new PopStateEvent("popstate"));
  });
  await expect(frame.getByRole("heading")).toHaveText("Page not found");
});

test("an overlay shows its race in a frame", async ({ server, embed }) => {
  const { code } = await socketRace(server);
  const { frame } = await embed(`/r/${code}/overlay`);
  await expect(frame.locator(".board")).toHaveCount(2);
});

test.describe("on a private server", () => {
  test.use({ flags: "--access-code pear", expectedErrors: /status of 401/ });

  test("a frame takes the code from its address, and never asks for it", async ({ embed }) => {
    const shut = await embed("/tv");
    await expect(shut.frame.getByRole("heading")).toHaveText("This site is private");
    await expect(shut.frame.getByRole("textbox")).toHaveCount(0);

    const { frame } = await embed("/tv#access=pear");
    await expect(frame.getByRole("link")).toHaveCount(2);
    await expect(frame.locator("a.primary")).toHaveAttribute("href", /\/watch$/);
  });
});
