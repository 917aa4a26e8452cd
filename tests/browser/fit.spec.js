import { expectToFitEverywhere } from "./support/fit.js";
import { expect, test } from "./support/fixtures.js";
import { SocketPlayer, startSockets } from "./support/socket-player.js";

const NAMES = ["WWWWWWWWWWWWWWWWWWWWWWWW", "Maximiliana Wolkenstein"];
/** A replay's boards and lanes have one line for a name. Its standings give each in full. */
const SHORTENED = ".replay-stage .seat-name, .replay .track bdi";

test.use({ countdown: "50ms", expectedErrors: /status of 404/ });

/** Five quick matches between the longest names, which leave their room live. */
async function longNamedRaces(server) {
  const racers = [];
  for (const name of NAMES) racers.push(await SocketPlayer.connect(server, name));
  for (const racer of racers) await racer.queue();
  let race;
  for (let round = 0; round < 5; round++) {
    if (round) await startSockets(racers);
    await racers[0].solve({ everyMs: 15 });
    racers[1].resign();
    race = await racers[0].storedRace();
    await racers[1].expectPhase("over");
  }
  await startSockets(racers);
  return { race, player: racers[0].id };
}

test("every page outside a room fits small screens and large text", async ({ visit, server }) => {
  test.slow();
  const { race, player } = await longNamedRaces(server);
  const ada = await visit("/", { reducedMotion: "reduce" });
  const { page } = ada;

  async function check(text) {
    await ada.expectText(text);
    await expectToFitEverywhere(page, { ignore: SHORTENED });
  }
  async function checkPage(path, text) {
    await page.goto(new URL(path, server.url).href);
    await check(text);
  }
  async function checkDialog(opener) {
    await ada.button(opener).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectToFitEverywhere(page);
    await page.keyboard.press("Escape");
  }

  await check(NAMES[1]);
  await checkDialog("Settings");
  await ada.button("Race").click();
  await check("Looking for a 4×4 rival");
  await ada.button("Cancel").click();

  await checkPage("practice?picture=fox&size=3x2&mode=marathon:100&shuffle=walk:9999", "Press");
  await checkDialog("Puzzle");
  await checkPage("practice?mode=single", "Press Start");
  await ada.button("Start").click();
  await ada.button("Hint").click();
  await check("A hinted solve");
  await ada.press(await ada.solution());
  await check("Solved! Hinted");
  await checkDialog("History");
  await checkDialog("Copy or paste");

  await checkPage("practice?size=20x20&picture=none", "cannot be used");

  await checkPage("nowhere", "Back to the start");
  await checkPage("learn", "Start with 1");
  await checkPage("watch", NAMES[1]);
  await checkPage("leaderboard?size=3x3", NAMES[1]);
  await checkPage("leaderboard?size=3x3&by=time", NAMES[0]);
  await checkPage(`players/${player}`, "Replay");
  await checkPage("account", "Add a password");
  await checkDialog("Delete my account…");
  await checkPage(`races/${race}`, "Longest pauses");
  await checkDialog("Play the optimal solution");
});
