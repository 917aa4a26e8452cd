import { t } from "../../i18n/index.js";
import { parseSize } from "../../rules/board.js";
import { hasEnded } from "../../tournament/phase.js";
import { button, h, setText } from "../../ui/dom.js";
import { warmUp } from "../home/warm-up.js";
import { field } from "./field.js";
import { liveMatch } from "./live-match.js";

/** @import { Page } from "./types.js" */
/** @typedef {"warm-up" | "field" | "match" | null} Subject */

/**
 * The page's one live picture: the field of a round of heats, a match, or the reader's own warm-up.
 * Each ends with its own signal, so a hidden one takes no keys and keeps no socket.
 * @param {import("../../router.js").ViewContext} context
 * @param {import("../../tournament/feed.js").Feed} feed
 */
export function spotlight(context, feed) {
  const element = h("div", { class: "spotlight" });
  let visit = new AbortController();
  /** @type {Subject} */
  let subject = null;
  /** @type {(import("./types.js").Part & { isCalledOff?: () => boolean }) | undefined} */
  let part;
  /** @type {Page | null} */
  let latest = null;
  let warmsUp = false;
  /** @type {number | null} The match that the reader has asked for, in place of the featured one. */
  let chosen = null;
  context.signal.addEventListener("abort", () => visit.abort());

  const warmUpButton = button("", () => {
    warmsUp = !warmsUp;
    // The keys are now for the board.
    warmUpButton.blur();
    reveal();
  });

  function reveal() {
    if (latest) draw(latest);
    element.parentElement?.toggleAttribute("hidden", false);
    element.scrollIntoView({ block: "nearest" });
  }

  function wantedRoom() {
    const match = feed.view?.matches.find(({ number }) => number === chosen);
    if (!match || match.decided_by) chosen = null;
    return chosen
      ? { room: match?.room ?? null, isChosen: true }
      : { room: feed.news?.featured ?? null };
  }

  /**
   * @param {Page} page
   * @returns {Subject}
   */
  function choose({ news }) {
    if (hasEnded(news)) return null;
    if (warmsUp && news.you) return "warm-up";
    const inHeats = news.format === "heats" || news.round < (news.bracket_from ?? 0);
    if (inHeats) return news.in_round ? "field" : null;
    const hasPicture = subject === "match" && !part?.isCalledOff?.();
    const goesOn = hasPicture && (news.in_round || news.format === "arena");
    return news.featured || chosen || goesOn ? "match" : null;
  }

  /**
   * @param {Subject} next
   * @param {Page} [page]
   */
  function show(next, page) {
    if (next === subject) return;
    visit.abort();
    [visit, subject, part] = [new AbortController(), next, undefined];
    const { signal } = visit;
    element.hidden = !next;
    element.replaceChildren();
    if (!next || !page) return;
    if (next === "warm-up") {
      const board = warmUp(parseSize(page.view.settings.size), signal);
      board.setInEarnest(page.view.settings.shuffle === "uniform");
      return element.append(board.element);
    }
    part = next === "field" ? field(feed, signal) : liveMatch({ ...context, signal }, wantedRoom);
    element.append(part.element);
  }

  /** @param {Page} page */
  function draw(page) {
    latest = page;
    show(choose(page), page);
    element.hidden = !subject;
    part?.draw(page);
    warmUpButton.hidden = hasEnded(page.news);
    setText(warmUpButton, warmsUp ? t("tournament.endWarmUp") : t("tournament.warmUp"));
  }

  return {
    element,
    draw,
    warmUpButton,
    /** @param {boolean} isShown */
    setShown(isShown) {
      if (isShown) return;
      // After a race, the standings come first.
      warmsUp = false;
      show(null);
    },
    /** @param {number} match */
    watch(match) {
      [chosen, warmsUp] = [match, false];
      reveal();
    },
  };
}
