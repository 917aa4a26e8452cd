import { PASSWORD, register, submit } from "./support/accounts.js";
import { expectAccessible } from "./support/axe.js";
import { expectToFit } from "./support/fit.js";
import { expect, test } from "./support/fixtures.js";

const PHONE = { viewport: { width: 320, height: 568 } };

const notice = ({ page }) => page.getByRole("region", { name: "Notice" });

test("a browser that was signed out while closed says so, and drops its name", async ({
  visit,
  server,
}) => {
  const ada = await register(visit, PHONE);
  await ada.rename("Lovelace");
  await ada.button("Change my name").click();
  await ada.expectText("You are signed in as Lovelace");
  const stored = await ada.page.evaluate(() => localStorage.getItem("tilerace.identity"));
  await ada.page.goto("about:blank");
  await fetch(new URL("api/account", server.url), {
    method: "DELETE",
    headers: {
      authorization: `Bearer ${JSON.parse(stored).token}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({ password: PASSWORD }),
  });

  await ada.page.goto(server.url);
  await expect(notice(ada)).toContainText("signed out while you were away");
  await expect(ada.nameField).not.toHaveValue("Lovelace");
  expect(await ada.page.evaluate(() => localStorage.getItem("tilerace.name"))).toBe(null);
  await expectToFit(ada.page);
  await expectAccessible(ada.page);
  await notice(ada).getByRole("link", { name: "Sign in" }).click();
  await expect(ada.button("Sign in")).toBeVisible();
  await expect(notice(ada)).toHaveCount(0);
});

test("a deletion is confirmed", async ({ visit }) => {
  const ada = await register(visit, PHONE);
  await ada.button("Delete my account…").click();
  await submit(ada, "Your data", { Password: PASSWORD }, "Delete for good");
  await ada.expectText("You are playing as the guest");
  await expect(notice(ada)).toContainText("Your account has been deleted.");
  await expect(notice(ada)).toBeInViewport();
});

test("a banned browser keeps its menu and practice, and can sign out", async ({
  visit,
  server,
}) => {
  const ada = await register(visit, PHONE);
  await server.run("admin", "ban", "Ada");
  await expect(notice(ada)).toContainText("has banned you");
  await ada.page.reload();
  await expect(notice(ada)).toContainText("has banned you");
  await expectToFit(ada.page);
  await ada.button("Menu").click();
  await ada.page.getByRole("link", { name: "Practice" }).click();
  await ada.button("Start").click();
  await ada.wander(1);
  await expectToFit(ada.page);

  await ada.button("Sign out").click();
  await expect(notice(ada)).toContainText("now a new guest");
  await expect(ada.nameField).toBeEnabled();
  await expect(ada.nameField).not.toHaveValue("Ada");
});
