// Writes down what this version keeps in a browser. Only `tests/released/record` runs it.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, SERVER_AWAY, test } from "./support/fixtures.js";
import { beside, listed, solveOne, WIDE } from "./support/practice.js";
import { keptBy, RELEASES, restoreDatabase } from "./support/releases.js";

const folder = process.env.RECORD_TO;

async function record({ page }, who, edit = (entry) => entry) {
  const { origins } = await page.context().storageState({ indexedDB: true });
  const localStorage = origins[0].localStorage
    .map(edit)
    .sort((a, b) => a.name.localeCompare(b.name));
  const text = JSON.stringify({ localStorage, indexedDB: origins[0].indexedDB }, null, 2);
  await writeFile(join(folder, `browser-${who}.json`), `${text}\n`);
}

test.use({ viewport: WIDE, expectedErrors: SERVER_AWAY });

test("the last release's guest, as this version keeps them", async ({ visit, server }) => {
  const storageState = await keptBy(RELEASES.at(-1), "guest", server);
  const zoe = await visit("/practice", { storageState });
  await zoe.button("History").click();
  await zoe.page.getByLabel("Showing").selectOption({ label: "4×4 · Uniform" });
  await expect(listed(zoe)).toHaveCount(6);
  // This server has never met the guest, and has given them a new token.
  const identity = storageState.origins[0].localStorage.find(
    ({ name }) => name === "tilerace.identity",
  );
  await record(zoe, "guest", (entry) => (entry.name === identity.name ? identity : entry));
});

test("an account with a seat, some news and a solve to send", async ({ visit, server }) => {
  await restoreDatabase({ folder }, server);
  const answers = (await readFile(join(folder, "answers.jsonl"), "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  // A token from a sign-in here would not be in the recorded database.
  const { token } = answers.find(({ get }) => get === "/api/account/export");
  const localStorage = [{ name: "tilerace.identity", value: JSON.stringify({ token }) }];
  const storageState = { origins: [{ origin: new URL(server.url).origin, localStorage }] };
  const zoe = await visit("/", { storageState });
  await zoe.expectText("solved your challenge");
  await zoe.page.getByRole("link", { name: "Return to your room" }).click();
  await zoe.expectPhase("waiting");

  await zoe.page.goto(new URL("practice?size=3x3", server.url).href);
  await zoe.page.locator(".practice-times select").selectOption("Mornings ☀");
  await expect(beside(zoe)).toHaveCount(1);
  await server.kill();
  await solveOne(zoe);
  await zoe.button("History").click();
  await zoe.expectText("New solves are sent to it later.");
  await record(zoe, "account");
});
