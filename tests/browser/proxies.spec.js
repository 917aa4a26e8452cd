import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test as base, expect, start } from "./support/fixtures.js";
import { ask, freeSite, startProxy } from "./support/proxies.js";
import { startServer } from "./support/server.js";
import { SocketPlayer } from "./support/socket-player.js";

const MAX_PHOTO_BYTES = 2 * 1024 * 1024;
/** Only ever text in a header. */
const SPOOFED = { "x-forwarded-for": "203.0.113.7" };

const test = base.extend({
  kind: ["nginx", { option: true }],
  scheme: ["https", { option: true }],
  site: async ({ scheme }, use) => use(await freeSite(scheme)),

  server: async ({ kind, site }, use) => {
    const flags = [
      `--public-url=${site}`,
      "--trusted-proxies=127.0.0.1",
      // A second request shows whether the first was counted against a public address.
      "--requests-per-address-minute=1",
    ];
    const server = await startServer({ flags });
    try {
      const stopProxy = await startProxy(kind, site, server.port);
      await use({ ...server, url: `${server.url}/` });
      await stopProxy();
    } finally {
      await server.stop();
    }
  },
});

/** From the home page to the replay. Gives whether the pages were in a secure context. */
async function raceThrough(visit, site) {
  const urls = [];
  const options = {
    ignoreHTTPSErrors: true,
    prepare(page) {
      page.on("request", (request) => urls.push(request.url()));
      page.on("websocket", (socket) => urls.push(socket.url().replace(/^ws/, "http")));
    },
  };
  const host = await visit(site.href, options);
  const link = await host.invite();
  const guest = await visit(link, options);
  await start(host, guest);
  const moves = await host.solution();
  await host.press(moves);
  await host.expectHeadline("You win!");
  await guest.press(moves);
  await guest.expectHeadline("You came 2nd");

  const replay = host.result.getByRole("link", { name: "Replay" });
  await host.page.goto(await replay.evaluate((link) => link.href));
  await expect(host.page.locator("main .board")).toHaveCount(2);

  expect(urls).toContain(`${site}ws`);
  expect(urls.filter((url) => url.startsWith("http") && !url.startsWith(site.href))).toEqual([]);
  return host.page.evaluate(() => isSecureContext);
}

for (const kind of ["nginx", "Caddy"]) {
  test.describe(`behind ${kind}`, () => {
    test.use({ kind });

    test("a whole race runs under TLS and a sub-path", async ({ visit, site }) => {
      expect(await raceThrough(visit, site)).toBe(true);
    });

    test("a client's own X-Forwarded-For is not believed", async ({ server, site }) => {
      const status = async (root) =>
        (await ask(new URL("api/rooms", root), { headers: SPOOFED })).status;
      expect([await status(site), await status(site)]).toEqual([200, 200]);
      // From the proxy's address, the same header counts.
      expect([await status(server.url), await status(server.url)]).toEqual([200, 429]);
    });

    test("the client's real address is passed on", async ({ site }) => {
      const echo = createServer((request, response) => {
        response.end(request.headers["x-forwarded-for"]);
      });
      await once(echo.listen(0, "127.0.0.1").unref(), "listening");
      const stopProxy = await startProxy(kind, site, echo.address().port);
      const { body } = await ask(site, { headers: SPOOFED }).finally(stopProxy);
      echo.close();
      expect(body).toBe("127.0.0.1");
    });

    test("the largest photo passes", async ({ server, site }) => {
      const host = await SocketPlayer.connect(server, "Ada");
      const picture = await readFile(new URL("../../docs/race.png", import.meta.url));
      const answer = await ask(new URL(`api/rooms/${await host.create()}/photo`, site), {
        method: "PUT",
        headers: { authorization: `Bearer ${host.token}` },
        // Padded with zeros, which a decoder ignores.
        body: Buffer.concat([picture], MAX_PHOTO_BYTES),
      });
      expect(answer).toEqual({ status: 200, body: expect.stringContaining("photo:") });
    });
  });
}

test.describe("behind a plain-HTTP proxy", () => {
  test.use({ kind: "Caddy", scheme: "http" });

  test("a whole race runs in an insecure context", async ({ visit, site }) => {
    expect(await raceThrough(visit, site)).toBe(false);
  });
});

// The nginx example rewrites Host as well, so its race shows the same of the socket.
test("a rewritten Host header changes nothing in a page", async ({ server, site }) => {
  const headers = { host: "other.test", "x-forwarded-host": "other.test" };
  const page = await ask(new URL(server.url), { headers });
  expect(page.body).toContain(site.href);
  expect(page).toEqual(await ask(site));
});
