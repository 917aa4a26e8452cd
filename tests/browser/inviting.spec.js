import { expect, meet, test, wiretap } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";

test("a localhost link comes with a warning and the cure, for the host", async ({
  visit,
  server,
}) => {
  const host = await visit("/", { permissions: ["clipboard-read", "clipboard-write"] });
  const link = await host.invite();
  await host.expectText("A friend cannot open this link");
  await host.expectText(`--listen 0.0.0.0:${server.port}`);
  await host.button("Copy").click();
  await expect.poll(() => host.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  const { code } = await socketRoom(server, { count: 1, capacity: 4 });
  await host.page.goto(new URL(`r/${code}/watch`, server.url).href);
  await expect(host.page.locator(".invitation")).toBeVisible();
  await expect(host.page.locator(".warning")).toBeHidden();
});

test("on a plain-HTTP network address the link has no warning, and copies", async ({
  visit,
  server,
}) => {
  const host = await visit(`http://lan.test:${server.port}/`);
  expect(await host.page.evaluate(() => isSecureContext)).toBe(false);
  const link = await host.invite();
  await expect(host.page.locator(".warning")).toHaveCount(0);
  await host.button("Copy").click();
  await host.nameField.focus();
  await host.page.keyboard.press("ControlOrMeta+v");
  await expect(host.nameField).toHaveValue(link);

  await host.page.goto(`http://lan.test:${server.port}/practice?board=1 2 3/0 5 6/4 7 8`);
  await host.button("Copy or paste").click();
  await host.button("Copy board").click();
  const field = host.page.getByLabel("Paste a board");
  await field.press("ControlOrMeta+v");
  await expect(field).toHaveValue("1 2 3/0 5 6/4 7 8");
});

test("a full room is watched, until a seat comes free", async ({ visit }) => {
  const { guest, link } = await meet(visit);
  const third = await visit(link.toLowerCase());
  await third.expectText("Every seat is taken");
  await guest.page.getByRole("link", { name: "Tilerace home" }).click();
  await guest.button("Leave").click();
  await guest.button("Give up my seat").click();
  await expect(third.button("Ready")).toBeVisible();
});

test("a link to no room says so, and leads home", async ({ visit }) => {
  const lost = await visit("/r/AAAAAAAAA");
  await lost.expectText("Room not found");
  await lost.page.getByRole("link", { name: "Back to the start" }).click();
  await expect(lost.button("Race")).toBeVisible();
});

test.describe("an unknown address", () => {
  test.use({ expectedErrors: /status of 404/ });

  test("gets a page of its own", async ({ visit }) => {
    const lost = await visit("/no/such/page");
    await lost.expectText("Page not found");
  });
});

test("a wrong code comes back to the box, and too many are slowed down", async ({ visit }) => {
  const tap = wiretap();
  const viewport = { width: 360, height: 640 };
  const { page } = await visit("/", { viewport, prepare: tap.prepare });
  const box = page.getByLabel("Room or tournament code");
  const problem = page.locator(".code-box").getByRole("alert");
  await box.fill("aaa aaa aaa");
  await box.press("Enter");
  await expect(problem).toContainText("No room or tournament has that code");
  await expect(problem).toBeInViewport({ ratio: 0.9 });
  const [field, complaint] = [await box.boundingBox(), await problem.boundingBox()];
  expect(complaint.y).toBeGreaterThanOrEqual(field.y + field.height);
  await expect(box).toHaveValue("aaa aaa aaa");
  await expect(box).toBeFocused();

  await expect(async () => {
    const sent = tap.sent.length;
    await box.press("Enter");
    await expect.poll(() => tap.sent.length, { intervals: [10] }).toBeGreaterThan(sent);
    await expect(box).toBeFocused();
    expect(await problem.textContent()).toMatch(/too many/i);
  }).toPass({ intervals: [0] });
  await expect(box).toHaveValue("aaa aaa aaa");
});

test("the watch link offers a free seat, and takes none unasked", async ({ visit, server }) => {
  const { code, racers } = await socketRoom(server, { count: 1 });
  const watcher = await visit(`/r/${code}/watch`);
  await watcher.expectText("You are watching");
  expect(racers[0].room.seats).toHaveLength(1);
  await watcher.button("Take a seat").click();
  await expect(watcher.button("Ready")).toBeVisible();
  await expect(watcher.page).toHaveURL(new RegExp(`/r/${code}$`));
});

test("with a public URL, the links and the QR code use it, unwarned", async ({ visit }) => {
  const host = await visit();
  await host.page.evaluate(() => {
    const meta = { name: "public-url", content: "https://example.org/base/" };
    document.head.append(Object.assign(document.createElement("meta"), meta));
  });
  const link = await host.invite();
  expect(link).toMatch(/^https:\/\/example\.org\/base\/r\//);
  const source = await host.page.locator(".qr").first().getAttribute("src");
  expect(new URL(source).searchParams.get("url")).toBe(link);
  await expect(host.page.locator(".warning")).toHaveCount(0);
});
