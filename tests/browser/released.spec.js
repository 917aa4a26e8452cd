// What each release kept in a browser is still read.
import { expect, test, wiretap } from "./support/fixtures.js";
import { beside, dialog, WIDE } from "./support/practice.js";
import { GUEST_TOKEN, keptBy, RELEASES, restoreDatabase } from "./support/releases.js";

for (const release of RELEASES) {
  test(`release ${release.number}: a guest's name, settings and times`, async ({
    visit,
    server,
  }) => {
    const tap = wiretap();
    const storageState = await keptBy(release, "guest", server);
    const zoe = await visit("/", { storageState, prepare: tap.prepare });
    const { page } = zoe;
    await expect(zoe.nameField).toHaveValue("Zoë 月餅");
    expect(tap.sent[0].token).toBe(GUEST_TOKEN);
    await expect(zoe.button("5×5")).toHaveAttribute("aria-pressed", "true");

    await zoe.configure(async (dialog) => {
      const chosen = dialog.getByRole("button", { pressed: true });
      await expect(chosen).toHaveText(["Dark", "Split fringe", "Fast", "Hover"]);
      await expect(dialog.getByLabel("Gaps between tiles")).not.toBeChecked();
      const switchedOn = [
        "Numbers over",
        "Hide the clock",
        "Hide rivals",
        "Mute sounds",
        "Mute re",
      ];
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
  });
}

for (const release of RELEASES.slice(1)) {
  test(`release ${release.number}: an account's practice, sent and unsent`, async ({
    visit,
    server,
  }) => {
    await restoreDatabase(release, server);
    const storageState = await keptBy(release, "account", server);
    const zoe = await visit("/practice", { storageState, viewport: WIDE });
    const sessions = zoe.page.locator(".practice-times select");
    await expect(sessions.locator("option:checked")).toHaveText("Mornings ☀");
    await expect(beside(zoe)).toHaveCount(2);

    const { token } = JSON.parse(
      storageState.origins[0].localStorage.find(({ name }) => name === "tilerace.identity").value,
    );
    async function solvesOnAccount() {
      const headers = { Authorization: `Bearer ${token}` };
      const answer = await fetch(new URL("api/account/practice?after=0", server.url), { headers });
      return (await answer.json()).entries.filter(({ solve }) => solve);
    }
    await expect.poll(solvesOnAccount).toHaveLength(2);
    const [, unsent] = await solvesOnAccount();

    await beside(zoe).last().click();
    await expect(dialog(zoe)).toContainText("Cold hands");
    await zoe.page.keyboard.press("Escape");
    await beside(zoe).first().click();
    await zoe.page.getByRole("link", { name: "Race ghost" }).click();
    await zoe.expectBoard(unsent.boards[0].board);
  });
}
