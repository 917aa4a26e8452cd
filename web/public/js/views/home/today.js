import { untilNextRead } from "../../challenge/refresh.js";
import { standingText } from "../../challenge/wording.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { followRoute } from "../../session/follow.js";
import { h, setText } from "../../ui/dom.js";
import { formatOutcome, formatSize, formatTime } from "../../ui/format.js";

/** @import { Challenge } from "../../challenge/types.js" */
/** @import { Profile } from "../profile/figures.js" */

const BEST_REFRESH_MS = 10 * 60_000;

/**
 * Fills the link to today's board with how that stands, and the player's streak and best.
 * @param {import("../../router.js").ViewContext} context
 * @param {() => string} size
 * @param {HTMLElement} link
 * @returns {() => void} To be called when the size has changed.
 */
export function todayCard(context, size, link) {
  const [state, streak, best] = [h("span", { class: "home-state" }), h("span"), h("span")];
  link.append(state, h("span", { class: "home-figures" }, streak, best));
  /** @type {Profile["sizes"]} */
  let sizes = {};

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

  function showBest() {
    const ms = sizes[size()]?.best.time?.time_ms;
    setText(best, ms ? t("home.best", { time: formatTime(ms) }) : "");
  }

  const refresh = followRoute(context, {
    path: () => `api/daily?size=${size()}&limit=0`,
    everyMs: untilNextRead,
    show,
  });
  followRoute(context, {
    path: () => `api/players/${context.connection.player?.id}`,
    everyMs: () => BEST_REFRESH_MS,
    show(/** @type {Profile} */ profile) {
      ({ sizes } = profile);
      showBest();
    },
  });
  return () => {
    refresh();
    showBest();
  };
}
