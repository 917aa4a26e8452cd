/** What a cluster does to a page when a room moves to another server. A wiretap plays the cluster. */
import { codeOf, expect, start, test, wiretap } from "./support/fixtures.js";
import { SocketPlayer, socketRoom } from "./support/socket-player.js";

const board = "1 2 3/0 5 6/4 7 8";
const AFTER = { U: "1 2 3/4 5 6/0 7 8", UL: "1 2 3/4 5 6/7 0 8" };
const BUSY = { type: "error", code: "busy", message: "This room is moving to another server." };

const banner = ({ page }) => page.locator(".banner");
const ofType = (messages, type) => messages.filter((message) => message.type === type);

/** The room as it stands, as the server sends it unasked: without the seat's own moves. */
async function snapshot(tap, type, link) {
  const before = ofType(tap.received, "room").length;
  tap.meddle = ({ seats = [] }) => {
    for (const seat of seats) Object.assign(seat, { solution: undefined, at: undefined });
  };
  tap.ask({ type, room: codeOf(link) });
  await expect.poll(() => ofType(tap.received, "room").length).toBeGreaterThan(before);
  return ofType(tap.received, "room").at(-1);
}

for (const kept of ["", "U"]) {
  test(`a room with ${kept.length} of a racer's 2 moves has the rest sent again`, async ({
    race,
  }) => {
    const tap = wiretap();
    const { player, rival, link } = await race({ board }, { tap });
    await player.press(kept);
    await rival.expectToSee(AFTER[kept] ?? board);
    const lost = [];
    tap.loses = (message) => message.type === "move" && lost.push(...message.moves);
    await player.press("UL".slice(kept.length));
    await expect.poll(() => kept + lost.join("")).toBe("UL");

    tap.loses = () => false;
    const { seats, you } = await snapshot(tap, "join", link);
    expect(seats[you].move_count).toBe(kept.length);
    await rival.expectToSee(AFTER.UL);
    expect(await player.board()).toBe(AFTER.UL);
    await player.press("L");
    await expect(player.figure("Moves")).toHaveText("3");
  });
}

test("rivals and spectators follow a seat back to its deal, and on again", async ({
  race,
  visit,
}) => {
  const [own, fans] = [wiretap(), wiretap()];
  const { player, rival, link } = await race({ board }, { tap: own });
  const fan = await visit(`${link}/watch`, { prepare: fans.prepare });
  await fan.expectToSee(board, board);
  const early = [await snapshot(own, "join", link), await snapshot(fans, "watch", link)];
  async function expectRivalAt(reached) {
    await player.expectToSee(reached);
    await fan.expectToSee(reached, board);
  }
  await rival.play("UL");
  await expectRivalAt(AFTER.UL);

  own.tell(early[0]);
  fans.tell(early[1]);
  await expectRivalAt(board);
  for (const tap of [own, fans]) tap.tell(ofType(tap.received, "moved")[0]);
  await expectRivalAt(AFTER.UL);
  // Neither had to ask for the room again.
  expect([ofType(own.sent, "join").length, ofType(fans.sent, "watch").length]).toEqual([1, 1]);
});

/** Answers each message of these types with `busy`, until the function that it gives is called. */
function jam(tap, ...types) {
  tap.loses = ({ type }) => types.includes(type);
  tap.meddle = ({ type, ref }) => types.includes(type) && tap.tell({ ...BUSY, ref });
  return () => Object.assign(tap, { meddle() {}, loses: () => false });
}

test("an unasked busy shows until the room answers, and costs no move", async ({ race }) => {
  const tap = wiretap();
  const { player, rival } = await race({ board }, { tap });
  const clear = jam(tap, "move", "join");
  await player.press("UL");
  await expect(banner(player)).toHaveText(BUSY.message);
  await expect.poll(() => ofType(tap.sent, "join").length).toBeGreaterThan(1);
  await expect(banner(player)).toHaveText(BUSY.message);

  // Now the questions go unanswered.
  tap.meddle = () => {};
  const asked = ofType(tap.sent, "join").length;
  await expect.poll(() => ofType(tap.sent, "join").length).toBeGreaterThan(asked);
  clear();
  await rival.expectToSee(AFTER.UL);
  await expect(banner(player)).toBeEmpty();
  await player.press("L");
  await player.expectHeadline("You win!");
  expect(ofType(tap.sent, "leave")).toEqual([]);
});

test("a racer whose return meets a busy server plays on, and asks again", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board }, { tap });
  await tap.cut();
  const clear = jam(tap, "join");
  tap.mend();
  await expect(banner(player)).toHaveText(BUSY.message);
  await player.press("ULL");
  await player.expectText("Checking your time");
  clear();
  await player.expectHeadline("You win!");
  await expect(banner(player)).toBeEmpty();
});

test("a Ready that meets a busy server says why, and can be pressed again", async ({
  visit,
  server,
}) => {
  const tap = wiretap();
  const { code, racers } = await socketRoom(server, { count: 1 });
  const ada = await visit(`/r/${code}`, { prepare: tap.prepare });
  const clear = jam(tap, "ready");
  await ada.button("Ready").click();
  await expect(ada.page.locator(".room-notice")).toHaveText(BUSY.message);
  clear();
  racers[0].ready();
  await start(ada);
});

test("the queue outlasts a busy, and a queued that comes again", async ({ visit, server }) => {
  const tap = wiretap();
  const ada = await visit("/", { prepare: tap.prepare });
  await ada.queue();
  await ada.expectText("Looking for a 3×3 rival");
  const clear = jam(tap, "queue");
  tap.tell(BUSY);
  await expect(banner(ada)).toHaveText(BUSY.message);
  await ada.press((await ada.solution())[0]);
  const warmUp = await ada.board();
  tap.tell({ type: "queued", size: "3x3" });
  clear();
  await expect(banner(ada)).toBeEmpty();
  await expect(ada.button("Cancel")).toBeVisible();
  expect(await ada.board()).toBe(warmUp);
  await (await SocketPlayer.connect(server, "Bo")).queue();
  await ada.expectPhase("racing");
});

test("a queued that crosses the request for a bot does not undo it", async ({ visit }) => {
  const tap = wiretap();
  const ada = await visit("/", { prepare: tap.prepare });
  await ada.queue();
  await ada.expectText("Looking for a 3×3 rival");
  tap.meddle = ({ type }) => type === "create" && tap.tell({ type: "queued", size: "3x3" });
  await ada.button("Race a bot").click();
  await ada.expectPhase("racing");
});

test("a probe waits for a late pong, and gives up a socket that sends none", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board }, { tap, prepare: (page) => page.clock.install() });
  const { page } = player;
  // The jump in time brings the ping that breaks a long quiet.
  tap.received.length = 0;
  await page.clock.pauseAt(Date.now() + 60_000);
  await expect.poll(() => ofType(tap.received, "pong")).not.toEqual([]);
  tap.received.length = 0;
  tap.loses = ({ type }) => type === "pong" || type === "join";
  async function probe(count, waitMs) {
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect.poll(() => ofType(tap.received, "pong")).toHaveLength(count);
    await page.clock.fastForward(waitMs);
  }

  await probe(1, 1500);
  await expect(banner(player)).toBeEmpty();
  tap.tell(ofType(tap.received, "pong")[0]);
  // Once this shows, the pong before it has been heard.
  tap.tell(BUSY);
  await expect(banner(player)).toHaveText(BUSY.message);
  await probe(2, 4000);
  expect(ofType(tap.sent, "hello")).toHaveLength(1);
  await expect(banner(player)).toContainText("Reconnecting");
});

test("a node that stays busy is traded for another, and the race goes on", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board }, { tap, prepare: (page) => page.clock.install() });
  const clear = jam(tap, "move", "join");
  await player.press("UL");
  await expect(async () => {
    await player.page.clock.fastForward(2000);
    expect(ofType(tap.sent, "hello").length).toBeGreaterThan(1);
  }).toPass({ intervals: [50] });
  clear();
  await player.press("L");
  await player.expectHeadline("You win!");
});

test("a server that has frozen is given up, with no one's help", async ({ race }) => {
  const tap = wiretap();
  const { player } = await race({ board }, { tap, prepare: (page) => page.clock.install() });
  tap.loses = () => ofType(tap.sent, "hello").length === 1;
  await player.press("UL");
  await expect(async () => {
    await player.page.clock.fastForward(5000);
    expect(ofType(tap.sent, "hello").length).toBeGreaterThan(1);
  }).toPass({ intervals: [50] });
  await player.press("L");
  await player.expectHeadline("You win!");
});
