import { readFile, writeFile } from "node:fs/promises";
import { expect, startAgainstSocket, test, wiretap } from "./support/fixtures.js";

const FIRST_RELEASE = new URL("../released/1/browser-storage.json", import.meta.url);

test("all that the first release kept in a browser is still read", async ({ visit, server }) => {
  const kept = JSON.parse(await readFile(FIRST_RELEASE, "utf8"));
  const localStorage = Object.entries(kept).map(([name, value]) => ({ name, value }));
  const storageState = { origins: [{ origin: new URL(server.url).origin, localStorage }] };
  const tap = wiretap();
  const zoe = await visit("/", { storageState, prepare: tap.prepare });
  const { page } = zoe;
  await expect(zoe.nameField).toHaveValue("Zoë 月餅");
  expect(tap.sent[0].token).toBe("00112233445566778899aabbccddeeff");
  await expect(zoe.button("5×5")).toHaveAttribute("aria-pressed", "true");

  await zoe.configure(async (dialog) => {
    const chosen = dialog.getByRole("button", { pressed: true });
    await expect(chosen).toHaveText(["Dark", "Split fringe", "Fast", "Hover"]);
    await expect(dialog.getByLabel("Gaps between tiles")).not.toBeChecked();
    const switchedOn = ["Numbers over", "Hide the clock", "Hide rivals", "Mute sounds", "Mute re"];
    for (const name of [...switchedOn, "Invert keys"]) {
      await expect(dialog.getByLabel(name)).toBeChecked();
    }
    const keys = ["↑", "←", "↓", "→", "T", "None", "S", "D", "I", "J", "K", "Num 6"];
    await expect(dialog.locator(".key-grid button")).toHaveText(keys);
  });

  await page.getByRole("link", { name: "Practice" }).first().click();
  await zoe.expectText("5×3 · Marathon of 3 · Gentle");
  await expect(page.getByAltText("The finished picture")).toHaveAttribute("src", /fox\.svg$/);
  await zoe.button("History").click();
  const history = page.getByRole("dialog");
  const times = {
    "5×3 · Marathon of 3 · Gentle": ["21.480"],
    "4×4 · Uniform": ["33.125", "52.000", "38.750", "(9.000)", "35.500", "41.250"],
    "4×4 · Relay · Uniform": ["1:11.300"],
    "4×4 · Pasted board": ["(2.400)"],
  };
  for (const [label, listed] of Object.entries(times)) {
    await history.getByLabel("Showing").selectOption({ label });
    await expect(history.locator(".solve-table tbody td:first-child")).toHaveText(listed);
  }

  await page.reload();
  await zoe.button("History").click();
  await history.getByLabel("Showing").selectOption({ label: "4×4 · Uniform" });
  await expect(history.locator(".solve-table tbody tr")).toHaveCount(6);

  // For tests/released/record: all of that, as this version keeps it.
  if (process.env.RECORD_TO) {
    const stored = await page.evaluate(() => Object.entries(localStorage).sort());
    const text = JSON.stringify(Object.fromEntries(stored), null, 2);
    await writeFile(`${process.env.RECORD_TO}/browser-storage.json`, `${text}\n`);
  }
});

const BROKEN_STORAGE = {
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "BroadcastChannel"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      });
    }
  },
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  },
  corrupt: () => {
    const junk = {
      "pref.theme": "{",
      "pref.colours": '"tartan"',
      "pref.gaps": "0",
      "pref.slide": "[]",
      "pref.keys": '{"U":7}',
      "practice.plan": '{"size":"99x0","mode":[],"shuffle":"walk:-1"}',
      "practice.picture": "{oops",
      "practice.history.3x2": '{"version":1,"solves":[null,{"ms":"x"}]}',
      "practice.history.4x4": "[[",
    };
    for (const [key, text] of Object.entries(junk)) localStorage[`tilerace.${key}`] = text;
    for (const key of ["identity", "name", "size", "place", "ghost", "attempt"]) {
      localStorage[`tilerace.${key}`] = "{oops";
      sessionStorage[`tilerace.${key}`] = "[7]";
    }
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with ${state} storage, settings, practice and a race work`, async ({ visit, server }) => {
    const prepare = (page) => page.addInitScript(breakStorage);
    const ada = await visit("/practice?size=3x2", { prepare });
    const { page } = ada;
    await ada.configure(async (dialog) => {
      const chosen = dialog.getByRole("button", { pressed: true });
      await expect(chosen).toHaveText(["System", "Plain", "Normal", "Click"]);
      await expect(dialog.getByLabel("Gaps between tiles")).toBeChecked();
      await ada.button("Dark").click();
    });
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");

    await ada.button("Start").click();
    await ada.press(await ada.solution());
    await ada.button("History").click();
    await expect(page.locator(".solve-table tbody tr")).toHaveCount(1);
    await ada.button("Done").click();

    await page.getByRole("link", { name: "Tilerace home" }).click();
    await startAgainstSocket(ada, server);
    await ada.press(await ada.solution());
    await ada.expectHeadline("You win!");
  });
}
