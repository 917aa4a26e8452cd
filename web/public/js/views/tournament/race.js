/** An entrant's own races, on the tournament's page. */
import { t } from "../../i18n/index.js";
import { isUnderWay } from "../../race/room-state.js";
import { hasEnded } from "../../tournament/phase.js";
import { nextInBracket, nextText, statusText } from "../../tournament/wording.js";
import { button, h, setText } from "../../ui/dom.js";
import { setSentence } from "../../ui/sentences.js";
import { linkButton, setMain } from "../room/controls.js";
import { hasBoardToFinish } from "../room/result/next-step.js";
import { raceScreen } from "../room/screen.js";
import { raceStatus } from "../room/wording.js";
import { pauseButton } from "./own-card.js";

/** @import { Feed } from "../../tournament/feed.js" */

/** How long a race's result stays before the standings come by themselves. */
const RESULT_MS = 5000;

/**
 * @param {import("../../router.js").ViewContext} context
 * @param {Feed} feed
 * @param {() => void} onChange
 */
export function ownRaces(context, feed, onChange) {
  const { connection, presence, signal } = context;
  /** @type {{ room: string, element: HTMLElement, visit: AbortController, resultSince: number } | null} */
  let shown = null;
  /** The room whose result the player is done with. */
  let dismissed = "";
  signal.addEventListener("abort", () => shown?.visit.abort());

  const status = h("p", { class: "next-status" });
  const announcement = h("p", { class: "tournament-announcement", translate: "no", dir: "auto" });
  const standings = button(t("tournament.standings"), () => {
    dismissed = shown?.room ?? "";
    onChange();
  });
  setMain(standings, true);
  const pause = pauseButton(connection, feed.code);
  const buttons = h("div", { class: "actions" }, standings, pause.element);
  const links = h("div", { class: "room-links" });
  const footer = h("footer", { class: "next-step" }, announcement, status, buttons, links);

  /** @param {import("../room/actions.js").Actions} actions */
  function footerFor(actions) {
    const finish = linkButton(
      t("result.finishBoard"),
      () => actions.show("stage"),
      hasBoardToFinish,
    );
    links.replaceChildren(finish.element);
    return {
      element: footer,
      /** @param {import("../room/screen.js").Scene} scene */
      draw(scene) {
        finish.draw(scene);
        if (isUnderWay(scene.phase)) setSentence(status, raceStatus(scene));
      },
    };
  }

  /** @param {boolean} isOver */
  function drawNews(isOver) {
    const { news } = feed;
    setText(announcement, news?.announcement ?? "");
    pause.element.hidden = true;
    if (!news) return;
    if (news.format === "arena") pause.draw(news);
    const isBreak = news.format !== "arena" && !news.in_round && !hasEnded(news);
    // The break's countdown names the final, which would mislead one who races for third place.
    const own = isBreak && nextInBracket(news) !== "third_place" ? "" : nextText(news, feed.now());
    if (isOver) setSentence(status, own || statusText(news, feed.now()));
  }

  return {
    /** The screen of the race that the player is in or has just had, if any. */
    current() {
      const [{ room, seat }, now] = [presence, performance.now()];
      const phase = seat?.tournament === feed.code ? room?.phase(now) : undefined;
      const isOver = phase === "over";
      if (shown && !(isOver && footer.isConnected)) shown.resultSince = now;
      if (shown && now > shown.resultSince + RESULT_MS) dismissed = shown.room;
      const code =
        phase && phase !== "waiting" && room?.code !== dismissed ? room?.code : undefined;
      if (shown?.room !== code) {
        shown?.visit.abort();
        shown = null;
      }
      if (code && !shown) {
        const visit = new AbortController();
        // Set first, since a screen that opens in mid-race makes the session change at once.
        shown = { room: code, element: h("div"), visit, resultSince: now };
        shown.element = raceScreen({ ...context, signal: visit.signal }, footerFor);
      }
      if (shown) drawNews(isOver);
      return shown?.element;
    },
  };
}
