/** Whole tournaments, as their organisers, entrants and audiences meet them. */
import { text } from "node:stream/consumers";
import { expectAccessible } from "./support/axe.js";
import { expectToFit } from "./support/fit.js";
import { codeOf, expect, test } from "./support/fixtures.js";
import { scan } from "./support/qr.js";
import { socketRace } from "./support/socket-player.js";
import {
  enterAs,
  enterSockets,
  makeTournament,
  ownCard,
  solveOnPage,
  solveOnSocket,
  standingsOf,
} from "./support/tournament.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const PROJECTOR = { viewport: { width: 1280, height: 720 } };

test("a class, from the QR code on the projector to the sheet of results", async ({
  visit,
  server,
}) => {
  const teacher = await visit("/", PROJECTOR);
  const { page } = teacher;
  await page.getByRole("link", { name: "Tournaments" }).click();
  await page.getByRole("button", { name: "A class" }).click();
  await page.keyboard.type("Class 5b");
  await page.getByText("More settings").click();
  await page.getByLabel("Rounds", { exact: true }).selectOption("2");
  await expectAccessible(page);
  await teacher.button("Create").dblclick();
  await expect(page.getByRole("heading", { name: "Class 5b" })).toBeVisible();
  await expect(page.getByRole("main")).toBeFocused();

  const pupil = await visit(await scan(page.locator(".qr").first()), PHONE);
  await enterAs(pupil, "Ana");
  const [bo, cy] = await enterSockets(server, codeOf(page.url()), ["Bo", "=Cy"]);
  await expect(page.locator(".tournament-roster li")).toHaveText(["Ana", "Bo", "=Cy"]);
  await expect(page.locator(".warning")).toBeVisible();
  await expect(pupil.page.locator(".warning")).toBeHidden();
  await expectToFit(pupil.page);
  await expectAccessible(page);

  await page.reload();
  await teacher.button("Start now").click();
  await solveOnSocket(bo);
  await teacher.expectText("Solved: 1 of 3");
  const leading = () => page.locator(".field-boards figure:not(.unused) bdi").allTextContents();
  await expect.poll(async () => (await leading()).sort()).toEqual(["=Cy", "Ana"]);
  await expectAccessible(page);
  await teacher.button("Pause after this round").click();
  await solveOnPage(pupil, { touch: true });
  await pupil.expectHeadline("2nd");
  await teacher.button("End the round").click();
  await teacher.button("Sure?").click();
  await expect.poll(() => standingsOf(teacher)).toEqual(["1 Bo 3", "2 Ana 2", "3 =Cy 1"]);
  await expect(ownCard(pupil)).toContainText("2nd");
  await expect(ownCard(pupil)).toContainText("2 points");
  await pupil.expectText("Paused · Next: Round 2 of 2");
  await expectAccessible(pupil.page);

  async function downloadedPlaces() {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download the results" }).click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/^results-\w+\.csv$/);
    const rows = (await text(await download.createReadStream())).trim().split(/\r?\n/);
    return rows.slice(1).map((row) => row.split(",").slice(0, 2).join());
  }
  await teacher.button("Manage").click();
  expect(await downloadedPlaces()).toEqual(["1,Bo", "2,Ana", "3,'=Cy"]);
  await teacher.button("Done").click();

  await teacher.button("Resume").click();
  await solveOnPage(pupil, { touch: true });
  await pupil.expectHeadline("1st in your heat");
  await solveOnSocket(cy);
  await solveOnSocket(bo);
  const podium = page.getByRole("list", { name: "Podium" });
  await expect(podium.locator("bdi")).toHaveText(["Ana", "Bo", "=Cy"]);
  await expectAccessible(page);

  expect(await downloadedPlaces()).toEqual(["1,Ana", "2,Bo", "3,'=Cy"]);

  await page.getByRole("link", { name: "Replay" }).first().click();
  await teacher.expectText("3×3 replay");
  await page.goBack();
  await teacher.button("Run it again").click();
  await teacher.expectText("Names appear here");
  await pupil.page.getByRole("link", { name: "Go to the next one" }).click();
  await expect(pupil.button("Enter")).toBeVisible();
  expect(pupil.page.url()).toBe(page.url());
});

test("a knockout of five runs itself, and one who is out follows the rest", async ({
  visit,
  server,
}) => {
  const cup = await makeTournament(server, { format: "knockout", first_to: 1, listed: true });
  const entrant = await visit(cup.path, PHONE);
  await enterAs(entrant, "Ana");
  const sockets = await enterSockets(server, cup.code, ["Bo", "Cy", "Di", "Ed"]);
  const [audience, overlay] = [
    await visit(cup.path, PROJECTOR),
    await visit(`${cup.path}/overlay`),
  ];
  await cup.start();
  const bracket = audience.page.locator(".bracket");
  await expect(bracket.getByText("Bye")).toHaveCount(3);
  await expect(bracket.getByRole("heading", { level: 3 })).toHaveText([
    "Quarter-finals",
    "Semi-finals",
    "Final",
  ]);
  await expectAccessible(audience.page);

  /** Of each match that is under way, the socket with the earliest name wins. */
  async function raceRound(round) {
    const live = async () => (await cup.view()).matches.filter((match) => match.round === round);
    await expect.poll(live).not.toEqual([]);
    for (const { players } of await live()) {
      await solveOnSocket(sockets.find(({ id }) => players.includes(id)));
      sockets.filter(({ id }) => players.includes(id))[1]?.resign();
      if (players.some((id) => !sockets.some((socket) => socket.id === id))) await entrant.resign();
    }
  }
  await raceRound(1);
  await raceRound(2);
  await overlay.expectText("Final");
  await expect(overlay.page.locator(".gallery .board")).toHaveCount(2);
  await expect(audience.page.locator(".live-match .board")).toHaveCount(2);
  await expect(overlay.page.locator(".gallery")).toContainText("Bo");
  await socketRace(server, { host: "Zed", listed: true });
  const tv = await visit("/tv");
  await expect(tv.page.locator(".gallery")).toContainText("Bo");
  await raceRound(3);

  await expect(audience.page.locator(".podium bdi").first()).toHaveText("Bo");
  await expect(entrant.page.locator(".podium bdi").first()).toHaveText("Bo");
  await expectToFit(entrant.page);
  await audience.page.goto(new URL(`players/${sockets[0].id}`, server.url).href);
  await audience.page.getByRole("link", { name: "Cup" }).first().click();
  await audience.expectText("Final results");
  await audience.page.goto(new URL("tournaments", server.url).href);
  await expect(audience.page.getByRole("region", { name: "Past" })).toContainText("Cup");
  await expectAccessible(audience.page);
});

test("in an arena the races keep coming, until the entrant takes a break", async ({
  visit,
  server,
}) => {
  const arena = await makeTournament(server, { format: "arena", duration_ms: 600_000 });
  const [rival] = await enterSockets(server, arena.code, ["Bo", "Cy"]);
  await arena.act("announce", { text: "<b>Cake</b> at five" });
  const entrant = await visit();
  await entrant.page.getByLabel("Room or tournament code").fill(arena.code.toLowerCase());
  await entrant.page.keyboard.press("Enter");
  await entrant.expectText("<b>Cake</b> at five");
  await entrant.page.getByLabel("Your name in this tournament").fill("bo");
  await entrant.button("Enter").click();
  await expect(entrant.page.locator(".entry-form").getByRole("alert")).toContainText("name");
  await enterAs(entrant, "Ana");
  const { standings } = await arena.view();
  await arena.act("remove", {
    player: standings.find(({ player }) => player.name === "Cy").player.id,
  });
  await arena.start();

  await solveOnPage(entrant);
  await entrant.expectHeadline("You win");
  await arena.act("pause");
  await rival.play(rival.room.mine.board.gap < 3 ? "U" : "D");
  rival.resign();
  await entrant.button("Take a break").click();
  await arena.act("resume");
  await expect(ownCard(entrant)).toContainText("You are paused");
  await expect(ownCard(entrant)).toContainText("2 points");
  await entrant.page.reload();
  await entrant.button("Race on").click();
  await entrant.expectPhase("racing");
});
