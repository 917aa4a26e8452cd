/** Walks every screen in each language but English, which the other tests use. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LANGUAGES, readCatalogue } from "../web/support/catalogues.js";
import { addPhoto, askAs, finishedRace, makeAdmin } from "./support/admin.js";
import { fillDaily, idOf, setChallenge, zoneAtNoon } from "./support/challenges.js";
import { test as base } from "./support/edited-site.js";
import { expectToFit, LONG_NAMES, useScreen } from "./support/fit.js";
import { codeOf, expect, SERVER_AWAY } from "./support/fixtures.js";
import { expectNoPlainWords, PSEUDO_TAG, pseudoCatalogue } from "./support/pseudo-language.js";
import { SocketPlayer, socketRoom, startSockets } from "./support/socket-player.js";
import { enterSockets, makeTournament, solveOnPage, solveOnSocket } from "./support/tournament.js";

const SCREENS = [
  [667, 320, 100],
  [1000, 640, 100],
  [360, 640, 100],
  [320, 568, 100],
];
const SHORTENED = `${LONG_NAMES}, .seat-name, .spotlight bdi, .replay .track bdi, .home-waiting bdi`;

const test = base.extend({
  // The pseudo-language is added as any language is, by one file.
  webDir: async ({ webDir }, use) => {
    await writeFile(join(webDir, `js/i18n/${PSEUDO_TAG}.json`), JSON.stringify(pseudoCatalogue()));
    await use(webDir);
  },
});

test.use({ countdown: "50ms", flags: zoneAtNoon(), expectedErrors: /status of 40[34]/ });

/** A page in one language, driven by the keys of its catalogue. */
async function open(visit, locale, options) {
  const words = locale === PSEUDO_TAG ? pseudoCatalogue() : readCatalogue(locale);
  const player = await visit("/", { locale, reducedMotion: "reduce", ...options });
  const { page } = player;
  const press = (key) => player.button(words[key]).filter({ visible: true }).first().click();

  /** Waits for the longest fixed part of a sentence, and then checks the screen, less what is `covered`. */
  async function check(key, covered = "") {
    const parts = (words[key].other ?? words[key]).split(/\{\w+\}/);
    await player.expectText(parts.sort((a, b) => b.length - a.length)[0]);
    if (locale === PSEUDO_TAG) await expectNoPlainWords(page);
    for (const screen of SCREENS) {
      await useScreen(page, screen);
      await expectToFit(page, { ignore: SHORTENED + covered, message: `${key} on ${screen}` });
    }
  }
  async function checkPage(path, key) {
    await page.goto(new URL(path, page.url()).href);
    await check(key);
  }
  async function checkDialog(opener, key) {
    await press(opener);
    await expect(page.getByRole("dialog")).toBeVisible();
    await check(key);
    await page.keyboard.press("Escape");
  }
  return { words, player, page, press, check, checkPage, checkDialog };
}

for (const locale of [PSEUDO_TAG, ...LANGUAGES.filter((tag) => tag !== "en")]) {
  const language = locale === PSEUDO_TAG ? "a stretched pseudo-language" : locale;

  test(`the pages for one player, in ${language}`, async ({ visit }) => {
    const { words, player, page, press, check, checkPage, checkDialog } = await open(visit, locale);
    await check("watch.empty");
    await checkDialog("settings.title", "settings.tryIt");
    await press("home.race");
    await check("home.searching");
    await press("common.cancel");

    await checkPage("/practice?picture=fox&size=3x2&mode=marathon:10", "practice.status.idle");
    await checkDialog("practice.puzzle", "practice.marathonLength");
    await checkPage("/practice?mode=single", "practice.status.idle");
    await press("practice.start");
    await press("hint.button");
    await expect(page.locator(".tile[data-hint]")).not.toHaveCount(0);
    await player.press(await player.solution());
    await check("practice.status.solvedWithHint");
    await checkDialog("history.title", "history.brackets");
    await checkDialog("paste.title", "paste.play");
    await checkPage("/practice?mode=fewest&board=0 2 3/1 5 6/4 7 8", "practice.status.ready");
    await player.press("LRUULL");
    await check("fewest.over");
    await checkDialog("share.more", "share.analyse");
    await press("history.title");
    await press("sessions.rename");
    await check("sessions.name");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: words["share.replay"] }).click();
    await check("analysis.playOptimal");
    await page.getByRole("link", { name: words["bot.raceGhost"] }).click();
    await check("practice.status.ghostReady");
    await checkPage("/practice?size=20x20", "practice.link.unusable");
    await checkPage("/learn", "learn.title");
    await checkPage("/nowhere", "notice.notFoundText");
    await checkPage("/r/AAAAAAAAA", "room.notFound");
    await checkPage("/tv", "tv.idle");
    await checkPage("/leaderboard", "leaderboard.empty");
    await checkPage("/admin", "admin.forGuest");
    await checkPage("/account", "account.addPasswordText");
    await checkDialog("account.delete", "account.deleteText");
    await page.getByLabel(words["account.name"], { exact: true }).last().fill("Ира");
    await page.getByLabel(words["account.password"], { exact: true }).last().fill("wrong password");
    await press("account.signIn");
    await check("refusal.wrong_password.mismatch");
  });

  test(`a room from its lobby to its replay, in ${language}`, async ({ visit, server }) => {
    const { words, player, page, press, check, checkPage, checkDialog } = await open(visit, locale);
    await player.button("3×3").click();
    await press("home.raceFriend");
    await check("lobby.waitingForFriend");
    const code = codeOf(page.url());
    await page.locator(".lobby").getByRole("button", { name: words["room.settings"] }).click();
    await check("picture.label");
    await page.keyboard.press("Escape");
    const rival = await SocketPlayer.connect(server, "Ира");
    await rival.join(code);
    rival.ready();
    await check("room.rivalReady");
    await checkDialog("room.room", "host.lock");

    await press("room.ready");
    await player.expectPhase("racing");
    await check("stage.resign");
    await player.press(await player.solution());
    rival.resign();
    const race = await rival.storedRace();
    await check("result.rematch");
    await checkPage(`/races/${race}`, "analysis.pauses");
    await check("seat.toRoom");
    await checkDialog("analysis.playOptimal", "analysis.optimalSolution");
    await checkPage(`/players/${rival.id}`, "profile.recentRaces");
    await checkPage("/leaderboard?size=3x3&by=time", "leaderboard.player");

    await page.goto(server.url);
    await page.getByLabel(words["bot.levelLabel"]).selectOption({ index: 0 });
    await press("home.raceBot");
    await check("leaving.title.seat");
    await press("leaving.leave.seat");
    await player.expectPhase("racing");
    await check("stage.resign");
    await press("stage.resign");
    await press("stage.resignSure");
    await check("result.youResigned");
    await expect(page.locator(".bot-name").first()).toHaveAttribute("data-mark", words["bot.mark"]);
  });

  test(`a tournament from its making to its podium, in ${language}`, async ({ visit, server }) => {
    const { player, page, press, check, checkPage, checkDialog } = await open(visit, locale);
    await checkPage("/tournaments", "tournaments.noneListed");
    await page.locator(".preset").nth(1).click();
    await page.locator("summary").click();
    await check("tournaments.generatedNamesHint");
    await press("tournaments.create");
    await check("tournament.nobodyYet");

    const terms = { format: "knockout", qualifying_rounds: 1, first_to: 1, break_ms: 600_000 };
    const cup = await makeTournament(server, { name: "Кубок", listed: true, ...terms });
    await checkPage(cup.path, "tournament.askName");
    await press("tournament.enter");
    const [rival] = await enterSockets(server, cup.code, ["Ира"]);
    await page.goto(server.url);
    await checkPage(`${cup.path}#key=${cup.key}`, "organiser.start");
    await checkDialog("organiser.manage", "organiser.keyHint");
    await press("organiser.start");
    await solveOnPage(player);
    await solveOnSocket(rival);
    await check("tournament.comesByItself");
    await cup.act("disqualify", { player: rival.id, reason: "Читы" });
    await cup.act("reinstate", { player: rival.id });
    await press("organiser.pause");
    await press("organiser.resume");
    await solveOnPage(player);
    rival.resign();
    await check("tournament.download");
    await checkPage(`${cup.path}/embed`, "tournament.standings");
    await checkPage(`${cup.path}/overlay`, "tournament.over");
    await checkPage("/tournaments", "tournaments.past");
  });

  test(`the daily board, a challenge and rivals, in ${language}`, async ({ visit, server }) => {
    const { player, press, check, checkPage } = await open(visit, locale);
    await fillDaily(server, ["Ира", "小林", "Юля"]);
    await checkPage("/daily?size=3x3", "challenge.explanation");
    await press("challenge.start");
    await player.expectPhase("racing");
    await check("stage.resign");
    await player.press(await player.solution());
    await check("challenge.spread");

    const rival = await SocketPlayer.connect(server, "Ева");
    await setChallenge(server, rival, await idOf(player));
    await check("challenge.open", ", .masthead, main");
    await press("challenge.open");
    await check("challenge.beatTime");
    await press("challenge.start");
    await player.expectPhase("racing");
    await player.press(await player.solution());
    await check("challenge.back");
    await rival.queue();
    await checkPage("/", "rivals.online");
    await check("home.waitsAt");
    await player.button("3×3").click();
    await press("solo.title");
    await player.expectPhase("racing");
    await player.press(await player.solution());
    await check("solo.again");
    await checkPage(`/players/${rival.id}`, "invite.button");
  });

  test(`watching, in ${language}`, async ({ visit, server }) => {
    const { checkPage } = await open(visit, locale);
    const racers = [];
    for (const name of ["Ира", "小林"]) racers.push(await SocketPlayer.connect(server, name));
    for (const racer of racers) await racer.queue();
    await racers[0].solve({ everyMs: 15 });
    racers[1].resign();
    await racers[0].storedRace();
    const { code } = racers[0].room;
    await checkPage(`/r/${code}/watch`, "result.replay");
    await startSockets(racers);
    await checkPage(`/r/${code}/watch`, "stage.inProgress");
    await checkPage(`/r/${code}/overlay`, "stage.tps");
    await checkPage("/tv", "stage.inProgress");
    await checkPage("/watch", "watch.tv");
    await checkPage("/leaderboard?size=3x3&by=time", "leaderboard.player");
    await checkPage(`/players/${racers[0].id}`, "profile.recentRaces");
  });

  test(`running the site, in ${language}`, async ({ visit, server }) => {
    const admin = await makeAdmin(server, "Юля");
    const { race, winner } = await finishedRace(server, { isHeld: true, names: ["Ира", "Ева"] });
    const { racers } = await socketRoom(server, { count: 1, host: "小林" });
    const cup = await makeTournament(server, { name: "Кубок", listed: true }, "Оля");
    const photo = await addPhoto(server, racers[0]);
    const subjects = { name: racers[0].id, photo, race, tournament: cup.code };
    for (const [kind, subject] of Object.entries(subjects)) {
      await askAs(server, winner, "reports", { kind, subject, note: "Грубо" });
    }
    const opened = await open(visit, locale, admin.signedIn);
    const { press, check, checkPage, checkDialog } = opened;
    await checkPage("/admin", "evidence.medianGap");
    await press("admin.ban");
    await check("common.undo", ", .admin-outcome");
    await checkPage("/admin?section=players&text=Ира", "admin.ban");
    await checkDialog("admin.rename", "admin.newNameHint");
    await checkPage("/admin?section=live", "admin.closeTournament");
    await checkPage("/admin?section=usage", "admin.day");
    await checkPage(`/players/${winner.id}`, "admin.rename");
    await checkDialog("report.button", "report.note");
    await checkPage(`/races/${race}`, "evidence.medianGap");
    await checkPage(`/races/${race}/embed`, "embed.open");

    await admin.act("announce", { text: "Перерыв в шесть", duration_ms: 3_600_000 });
    await admin.act("pause");
    await checkPage("/admin?section=notice", "admin.shownUntil");
    await check("site.paused");
    await checkPage("/admin?section=log", "admin.commandLine");
  });

  test.describe("a server that becomes private", () => {
    test.use({ expectedErrors: RegExp(`status of 401|${SERVER_AWAY.source}`) });

    test(`asks for its code, in ${language}`, async ({ visit, server }) => {
      const { words, page, press, check, checkPage } = await open(visit, locale);
      await check("watch.empty");
      await server.restart(["--access-code", "pear", "--contact-url", "mailto:head@school.test"]);
      await check("access.again");
      await checkPage("/", "access.text");
      await page.getByLabel(words["access.code"]).fill("pear");
      await press("access.enter");
      await press("home.raceFriend");
      await check("lobby.waitingForFriend");
    });
  });
}
