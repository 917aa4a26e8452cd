import { expect, startAgainstSocket, test } from "./support/fixtures.js";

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
