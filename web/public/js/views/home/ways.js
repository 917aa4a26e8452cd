import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { codeBox } from "../../ui/code-box.js";
import { button, h, setText } from "../../ui/dom.js";

const EASY_PICTURE = "practice?picture=mooncake&size=3x3&shuffle=walk:20&mode=single";

/**
 * Every way to play but the quick match and the daily board, each once.
 * @param {import("../../router.js").ViewContext} context
 * @param {() => string} size
 * @param {HTMLElement} bot
 */
export function otherWays(context, size, bot) {
  const { presence } = context;
  const room = button(t("home.raceFriend"), () => presence.go({ type: "create", size: size() }));
  const trial = button(t("solo.title"), () => presence.go({ type: "solo", size: size() }));
  const problem = h("p", { class: "home-note", role: "alert" });
  const challenge = button(t("challenge.friend"), () => {
    import("../../challenge/create.js").then(
      ({ createChallenge }) => createChallenge(context, size()),
      () => setText(problem, t("page.checkConnection")),
    );
  });
  const tournaments = h("a", { href: appUrl("tournaments") }, t("nav.tournaments"));
  const pictures = h("a", { class: "button", href: appUrl(EASY_PICTURE) }, t("home.pictures"));
  const best = h("b");
  const hints = [t("home.raceFriendHint"), t("home.challengeHint")];
  const pair = [room, challenge].map((way, index) =>
    h("div", {}, way, h("p", { class: "home-note" }, hints[index])),
  );

  return {
    friends: homePanel(
      t("home.withFriends"),
      tournaments,
      h("div", { class: "home-pair" }, ...pair),
      problem,
      codeBox(),
    ),
    alone: homePanel(t("home.alone"), best, bot, h("div", { class: "home-pair" }, trial, pictures)),
    best,
    /** @param {boolean} isBusy Whether the tab is asking for a room. */
    draw(isBusy) {
      for (const way of [room, trial]) way.disabled = isBusy;
    },
  };
}

/**
 * @param {string} title
 * @param {HTMLElement | ""} aside Stands beside the title.
 * @param {HTMLElement[]} content
 */
export function homePanel(title, aside, ...content) {
  const header = h("header", {}, h("h2", {}, title), aside);
  return h("section", { class: "home-panel", "aria-label": title }, header, ...content);
}
