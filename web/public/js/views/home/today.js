import { untilNextRead } from "../../challenge/refresh.js";
import { standingText } from "../../challenge/wording.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { followRoute } from "../../session/follow.js";
import { h, setText } from "../../ui/dom.js";
import { formatOutcome, formatSize } from "../../ui/format.js";

/** @import { Challenge } from "../../challenge/types.js" */

/**
 * Fills the link to today's board with how that stands, and the player's streak.
 * @param {import("../../router.js").ViewContext} context
 * @param {() => string} size
 * @param {HTMLElement} link
 * @returns {() => void} To be called when the size has changed.
 */
export function todayCard(context, size, link) {
  const state = h("span", { class: "home-state" });
  const streak = h("span", { class: "home-streak" });
  link.append(state, streak);

  /** @param {Challenge} challenge */
  function show({ size, own, spent, attempts, daily }) {
    link.setAttribute("href", appUrl(`daily?size=${size}`));
    link.classList.toggle("done", spent);
    const facts = [formatSize(size)];
    if (own)
      facts.push(formatOutcome(own), own.time_ms === null ? "" : standingText(own, attempts));
    if (!spent)
      facts.push(attempts ? t("challenge.attempts", { count: attempts }) : t("daily.beFirst"));
    setText(state, facts.filter(Boolean).join(" · "));
    const count = daily?.streak.days;
    setText(streak, count ? t("daily.streak", { count }) : "");
  }

  return followRoute(context, {
    path: () => `api/daily?size=${size()}&limit=0`,
    everyMs: untilNextRead,
    show,
  });
}
