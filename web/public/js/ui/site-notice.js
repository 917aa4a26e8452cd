import { t } from "../i18n/index.js";
import { isBusy } from "../lib/busy.js";
import { tabStore } from "../lib/storage.js";
import { isUnderWay } from "../race/room-state.js";
import { h, setText } from "./dom.js";
import { onceButton } from "./presses.js";

/** A `notice` follows a new socket's `welcome` at once. After this long without one, there is none. */
const NOTICE_DUE_MS = 1500;
const LOOK_AGAIN_MS = 250;
/** A longer timeout would fire at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * The bar under the header with the admins' announcement, and the news that races are stopped.
 * While a board is being played the bar keeps its size, so that the board never moves.
 * @param {import("../session/attend.js").Session} session
 */
export function siteNotice({ connection, presence }) {
  const announcement = h("span", { dir: "auto" });
  const stopped = h("b");
  // In a room a long announcement scrolls, which a keyboard must be able to do.
  const words = h("p", { role: "status", tabindex: "0" }, stopped, " ", announcement);
  const dismiss = onceButton("×", () => setDismissed(true), "quiet");
  Object.assign(dismiss, { title: t("notice.dismiss"), ariaLabel: t("notice.dismiss") });
  const attributes = { class: "site-notice", "aria-label": t("site.notice"), hidden: "" };
  const bar = h("section", attributes, h("div", {}, words, dismiss));
  let notice = { text: "", paused: false };
  let lapseTimer = 0;
  let drawTimer = 0;

  const isDismissed = () => tabStore.get("dismissedNotice") === JSON.stringify(notice);

  /** @param {boolean} dismissed */
  function setDismissed(dismissed) {
    tabStore.set("dismissedNotice", dismissed ? JSON.stringify(notice) : null);
    draw();
  }

  /** @param {typeof notice} next Unless it is the one that was dismissed, it shows. */
  function take(next) {
    notice = next;
    setDismissed(isDismissed());
  }

  /**
   * @param {() => void} act
   * @param {number | null} ms
   */
  function lapseAfter(act, ms) {
    clearTimeout(lapseTimer);
    if (ms !== null && ms < LONGEST_TIMEOUT_MS) lapseTimer = setTimeout(act, ms);
  }

  function isPlaying() {
    const { room, seat, isAway } = presence;
    // A racer who has finished sees the result, and no board.
    if (room && !isAway)
      return isUnderWay(room.phase(performance.now())) && seat?.stage !== "finished";
    return isBusy() && !!document.querySelector("main .board.playable");
  }

  function draw() {
    clearTimeout(drawTimer);
    const isWanted = (!!notice.text || notice.paused) && !isDismissed();
    if (isPlaying()) {
      // What is no longer wanted goes blank, and gives up its room later.
      if (!isWanted) bar.classList.add("blank");
      drawTimer = setTimeout(draw, LOOK_AGAIN_MS);
      return;
    }
    bar.classList.remove("blank");
    bar.hidden = !isWanted;
    setText(announcement, notice.text);
    setText(stopped, notice.paused ? t("site.paused") : "");
  }

  connection.on("online", () => lapseAfter(() => take({ text: "", paused: false }), NOTICE_DUE_MS));
  connection.on("message", (message) => {
    if (message.type === "notice") {
      take({ text: message.text ?? "", paused: message.paused });
      // The server tells of the expiry too, but not to a page that is offline.
      lapseAfter(() => take({ ...notice, text: "" }), message.ends_in_ms);
    } else if (message.type === "error" && message.key === "paused") {
      setDismissed(false);
    }
  });

  // Views that fill the screen subtract the header from it, and so must know of the bar.
  new ResizeObserver(() => {
    document.body.style.setProperty("--site-notice", `${bar.offsetHeight}px`);
  }).observe(bar);
  return bar;
}
