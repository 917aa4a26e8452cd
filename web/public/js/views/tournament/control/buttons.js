/** The organisers' buttons. Each shows only when it has something to do. */
import { t } from "../../../i18n/index.js";
import { hasEnded } from "../../../tournament/phase.js";
import { setText } from "../../../ui/dom.js";
import { confirmButton, onceButton } from "../../../ui/presses.js";

/** @import { Feed } from "../../../tournament/feed.js" */
/** @import { Page, Part } from "../types.js" */

/**
 * Sends an organiser's requests, and shows a refusal.
 * @param {Feed} feed
 * @param {HTMLElement} problem
 */
export function commander(feed, problem) {
  /**
   * @param {Parameters<Feed["send"]>} request
   * @returns {Promise<{ code?: string } | null>} Null if it was refused.
   */
  async function send(...request) {
    setText(problem, "");
    try {
      return (await feed.send(...request)) ?? {};
    } catch (error) {
      setText(problem, Object(error).message);
      return null;
    }
  }
  /**
   * @param {string} action
   * @param {object} [fields]
   */
  const act = (action, fields) => send("/actions", { action, ...fields });
  return { send, act };
}

/**
 * @param {HTMLElement} element
 * @param {(page: Page) => boolean} isShown
 * @param {(page: Page) => string} [label]
 * @returns {Part}
 */
export function offered(element, isShown, label) {
  return {
    element,
    draw(page) {
      element.hidden = !isShown(page);
      if (label) setText(element, label(page));
    },
  };
}

/**
 * @param {import("../../../router.js").ViewContext} context
 * @param {Feed} feed
 * @param {HTMLElement} problem
 */
export function runningButtons({ router, signal }, feed, problem) {
  const { send, act } = commander(feed, problem);
  async function runAgain() {
    const next = await send("/again");
    if (next && !signal.aborted) router.go(`t/${next.code}`);
  }
  const isArena = () => feed.news?.format === "arena";
  const end = () => act("end_round", { round: feed.news?.round });
  const endRound = confirmButton(t("organiser.endRound"), t("common.sure"), end, "plain");
  const decide = confirmButton(t("organiser.decide"), t("organiser.decideSure"), end, "plain");
  return {
    start: offered(
      onceButton(t("organiser.start"), () => send("/start"), "primary"),
      ({ news }) => news.phase === "open",
    ),
    pause: offered(
      onceButton("", () => act(feed.news?.paused ? "resume" : "pause")),
      ({ news }) => news.phase === "running" && (news.paused || news.round !== news.rounds),
      ({ news }) => {
        if (news.paused) return t("organiser.resume");
        return isArena() || !news.in_round ? t("organiser.pause") : t("organiser.pauseAfter");
      },
    ),
    endRound: offered(endRound, ({ news, view }) => news.in_round && !view.bracket),
    decide: offered(decide, ({ news, view }) => news.in_round && !!view.bracket),
    again: offered(
      onceButton(t("organiser.again"), runAgain, "primary"),
      ({ news, view }) => hasEnded(news) && !view.successor,
    ),
  };
}
