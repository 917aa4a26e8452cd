import { expect, test } from "./support/fixtures.js";
import { socketRoom } from "./support/socket-player.js";

const withoutNesting = (page) => page.addInitScript(() => delete CSSStyleRule.prototype.cssRules);
const withoutHas = (page) =>
  page.addInitScript(() => {
    CSS.supports = () => false;
  });

test("a browser below the floor gets one sentence, in its own language", async ({ visit }) => {
  const { page } = await visit("/", { prepare: withoutNesting });
  await expect(page.locator("body")).toHaveText(/^This browser is too old for Tilerace: [^.]+\.$/);
  await expect(page.locator("html")).toHaveAttribute("data-too-old");
  // The content security policy has let its colours through.
  await expect(page.getByRole("alert")).toHaveCSS("background-color", "rgb(255, 255, 255)");

  const chinese = await visit("/practice", { prepare: withoutHas, locale: "zh-CN" });
  await expect(chinese.page.locator("body")).toHaveText(/^浏览器版本过旧/);
});

test("in an old OBS the overlay says which it needs", async ({ visit, server }) => {
  const { code } = await socketRoom(server);
  const { page } = await visit(`/r/${code}/overlay`, { prepare: withoutNesting });
  await expect(page.locator("body")).toHaveText("The Tilerace overlay needs OBS 31 or later.");
  await expect(page.getByRole("alert")).toBeVisible();
});
