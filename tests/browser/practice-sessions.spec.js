// Sessions, their figures and their files, in one browser.
import { expectAccessible } from "./support/axe.js";
import { expect, test } from "./support/fixtures.js";
import {
  beside,
  confirm,
  csvOf,
  dialog,
  importFile,
  listed,
  saved,
  solveOne,
  status,
  WIDE,
} from "./support/practice.js";

const SMALL = "/practice?size=3x2";

const panel = ({ page }) => page.getByRole("region", { name: "Your times" });
const row = (player, name) => panel(player).locator(`th:text-is("${name}") ~ td`);
const sessions = (player) => panel(player).getByLabel("Session");

async function name(player, action, text) {
  await player.button(action).click();
  await player.page.getByLabel("Session name").fill(text);
  await player.page.keyboard.press("Enter");
}

test.use({ viewport: WIDE });

test("the figures stand beside the board, and a new best is celebrated", async ({ visit }) => {
  const ada = await visit(SMALL);
  await ada.button("History").click();
  await importFile(ada, csvOf([0, ...Array.from({ length: 99 }, (_, index) => 200 - index)]));
  await ada.expectText("Imported 100 solves.");
  await expect(listed(ada).first()).toHaveText("1:42.000");
  await ada.button("Older").click();
  await expect(listed(ada).last()).toHaveText("0.000");
  await ada.button("Done").click();
  await expect(row(ada, "ao12")).toHaveText(["1:47.50", "1:47.50"]);
  await expect(row(ada, "ao100")).toHaveText(["2:30.50", "2:30.50"]);

  await solveOne(ada);
  await expect(status(ada)).toHaveText("Solved! A new best: ao50.");
  await expect(panel(ada).locator(".new-best")).toHaveText(["1:43.00", "1:46.50", "2:05.50"]);
  await expectAccessible(ada.page);
  await panel(ada).getByRole("button", { name: "Moves" }).click();
  await expect(row(ada, "ao5")).toHaveText(["9.00", "9.00"]);
  await solveOne(ada);
  await ada.button("History").click();
  await expect(ada.page.getByRole("img", { name: /^Trend of/ })).toBeVisible();
});

test("splits have a trend", async ({ visit }) => {
  const ada = await visit("/practice?size=3x3&shuffle=walk:20");
  for (let solve = 0; solve < 2; solve++) await solveOne(ada);
  await ada.button("History").click();
  const chart = ada.page.getByRole("img", { name: "Splits of 2 recent solves" });
  await expect(chart.locator(".chart-legend span")).toHaveText(["Row 1", "The rest"]);
});

test("sessions are made, renamed and removed, and each deletion can be undone", async ({
  visit,
}) => {
  const ada = await visit(SMALL);
  await solveOne(ada);
  const other = await visit(SMALL, { tabOf: ada });
  await ada.page.bringToFront();
  await ada.button("History").click();
  await name(ada, "New session", " Main ");
  await ada.expectText("Another session has that name.");
  await ada.page.keyboard.press("Escape");
  await ada.button("New session").click();
  await ada.page.getByLabel("Session name").fill("<b>Week</b>");
  await ada.button("Save").dblclick();
  await ada.expectText("No solves yet");
  await name(ada, "Rename", "<b>Zoë</b>");
  await ada.button("Done").click();
  for (let solve = 0; solve < 2; solve++) await solveOne(ada);
  await expect(sessions(other).locator("option")).toHaveText(["Main", "<b>Zoë</b>"]);
  await expect(beside(other)).toHaveCount(1);

  await ada.button("History").click();
  await expect(listed(ada)).toHaveCount(2);
  const times = await listed(ada).allTextContents();
  await confirm(ada, "Delete");
  await expect(listed(ada)).toHaveText(times.slice(1));
  await confirm(ada, "Delete session");
  await expect(dialog(ada)).toContainText("Deleted “<b>Zoë</b>” and its 1 solve.");
  await expect(sessions(other).locator("option")).toHaveText(["Main"]);
  await expectAccessible(ada.page);
  await ada.button("Done").click();
  await ada.page.getByRole("link", { name: "Watch" }).click();
  await ada.page.goBack();
  await ada.button("History").click();
  const undo = dialog(ada).getByRole("button", { name: "Undo" });
  await undo.dblclick();
  await expect(listed(ada)).toHaveText(times.slice(1));
  await undo.click();
  await expect(listed(ada)).toHaveText(times);

  await ada.page.reload();
  await beside(ada).first().click();
  await expect(ada.page.getByRole("link", { name: "Replay and analyse" })).toBeVisible();
  await confirm(ada, "Delete");
  await dialog(ada).getByRole("button", { name: "Undo" }).click();
  await expect(ada.page.getByRole("dialog")).toHaveCount(0);
  await expect(beside(ada)).toHaveCount(2);
});

test("a session goes to another browser whole, and importing twice adds nothing", async ({
  visit,
}) => {
  const ada = await visit("/practice?size=3x3&shuffle=walk:20");
  const { board } = await solveOne(ada);
  await ada.button("History").click();
  await name(ada, "Rename", "Zoë");
  await expect(sessions(ada).locator("option")).toHaveText(["Zoë"]);
  const [csv, forCsTimer] = [
    await saved(ada, "Export as CSV"),
    await saved(ada, "Export for csTimer"),
  ];
  expect(forCsTimer).toMatch(/^\{"session1":\[\[\[0,\d+\],"[UDLR\d ]+"/);

  const bob = await visit("/practice");
  await bob.button("History").click();
  await importFile(bob, Buffer.from(csv, "utf16le"));
  await bob.expectText("Imported 1 solve.");
  await expect(listed(bob)).toHaveText(await listed(ada).allTextContents());
  await expect(dialog(bob).getByLabel("Session").locator("option:checked")).toHaveText("Zoë");
  for (const file of [csv, forCsTimer]) {
    await importFile(bob, "nothing");
    await bob.expectText("That file is not csTimer’s export");
    await importFile(bob, file);
    await bob.expectText("No new solves. 1 was here already.");
  }
  await listed(bob).getByRole("button").click();
  await bob.page.getByRole("link", { name: "Race ghost" }).click();
  await bob.expectBoard(board);
});

test("a dropped file is imported, after a question about its dates", async ({ visit }) => {
  const ada = await visit("/practice");
  await expect(ada.button("Start")).toBeVisible();
  const text =
    "No.;Time;Comment;Scramble;Date;P.1\n1;12,5;<i>x</i>;D2 R3 U L;01/03/2026 18:04;12,5";
  const dataTransfer = await ada.page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "csTimerExport.csv"));
    return data;
  }, text);
  await ada.page.locator("body").dispatchEvent("drop", { dataTransfer });
  await ada.expectText("can be read in two ways");
  await ada.button("The day").dblclick();
  await expect(listed(ada)).toHaveText(["12.500"]);
  await listed(ada).getByRole("button").click();
  await expect(dialog(ada)).toContainText(/Mar 1, 2026.*<i>x<\/i>/s);
  await ada.page.getByRole("link", { name: "Practise this board" }).click();
  await ada.expectBoard("1 2 3 4/9 5 6 7/10 0 11 8/13 14 15 12");
});

test("full storage is said on screen, and its solves are stored once there is room", async ({
  visit,
  server,
}) => {
  let limit;
  async function prepare(page) {
    const tools = await page.context().newCDPSession(page);
    const { origin } = new URL(server.url);
    limit = (quotaSize) => tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
    await limit(100_000);
  }
  const ada = await visit(SMALL, { prepare });
  await ada.button("History").click();
  const seconds = Array.from({ length: 200 }, (_, index) => index + 1);
  await importFile(ada, csvOf(seconds, { comment: "x".repeat(1000) }));
  await ada.expectText("Imported 200 solves.");
  await ada.button("Done").click();
  const alert = ada.page.locator(".practice").getByRole("alert");
  await expect(alert).toContainText("storage is full");
  await expect(beside(ada).first()).toHaveText("200 3:20.00");

  await limit(undefined);
  await solveOne(ada);
  await expect(alert).toBeEmpty();
  await ada.page.reload();
  await expect(beside(ada).first()).toHaveText(/^201 /);
});

test("a session's long name is refused, and not cut", async ({ visit }) => {
  const ada = await visit(SMALL);
  const field = ada.page.getByLabel("Session name");
  await ada.button("History").click();
  await name(ada, "New session", "a".repeat(62));
  await expect(field).toHaveValue("a".repeat(62));
  await expect(field).toHaveJSProperty(
    "validationMessage",
    "That is 2 characters too long. The most is 60.",
  );

  // The refusal does not outlast its text.
  await ada.button("Cancel").click();
  await ada.button("Rename").click();
  await ada.button("Save").click();
  await expect(field).toBeHidden();
  await expect(sessions(ada).locator("option")).toHaveText(["Main"]);
});
