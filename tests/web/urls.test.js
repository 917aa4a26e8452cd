import assert from "node:assert/strict";
import { test } from "node:test";
import { appPath, appUrl, isLoopback, shareUrl, socketUrl } from "../../web/public/js/lib/urls.js";

test("addresses follow the page's base, under TLS and a sub-path", () => {
  globalThis.document = { baseURI: "https://example.test/games/" };
  assert.equal(socketUrl(), "wss://example.test/games/ws");
  assert.equal(appUrl("r/CODE"), "https://example.test/games/r/CODE");
  assert.equal(appPath("https://example.test/games/r/CODE/?from=chat"), "r/CODE");
  assert.equal(appPath("https://example.test/games"), "");
  assert.equal(appPath("https://example.test/gamesroom"), null);
});

test("only an address that stays on this computer is a loopback", () => {
  const hosts = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", "192.168.1.4", "localhost.test"];
  const loopbacks = hosts.filter((host) => isLoopback(`http://${host}:8080/`));
  assert.deepEqual(loopbacks, hosts.slice(0, 4));
});

test("a link to share is under the public URL, or else the page's own", () => {
  const shared = (content) => {
    const meta = content && { getAttribute: () => content };
    globalThis.document = { baseURI: "http://localhost:8080/", querySelector: () => meta };
    return shareUrl("r/CODE");
  };
  assert.equal(shared("https://example.org/base/"), "https://example.org/base/r/CODE");
  assert.equal(shared("https://example.org/base"), "https://example.org/base/r/CODE");
  assert.equal(appUrl("ws"), "http://localhost:8080/ws");
  assert.equal(shared(null), "http://localhost:8080/r/CODE");
});
