import { BoardView } from "../../board/board-view.js";
import { attachInput } from "../../board/input/index.js";
import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { appUrl } from "../../lib/urls.js";
import { goalView } from "../../pictures/goal.js";
import { parseSize } from "../../rules/board.js";
import { announce, button, h, isKeyFor, isPageKey, setText } from "../../ui/dom.js";
import { formatMoves, formatTime, formatTps } from "../../ui/format.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { playSound } from "../../ui/sound.js";
import { followAddress, forget } from "./address.js";
import { exchangeDialog } from "./exchange.js";
import { hints } from "./hints.js";
import { historyDialog, summaryRow } from "./history.js";
import { hud } from "./hud.js";
import { optionsDialog } from "./options.js";
import { pictureChoice } from "./picture-choice.js";
import { Session } from "./session.js";
import { runStatus } from "./wording.js";

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, signal }) {
  const session = new Session();
  /** @type {string | null} */
  let picture = null;

  const view = new BoardView(t("practice.board"));
  const stage = h("div", { class: "practice-stage" }, h("div", {}, view.element));
  const goal = goalView();
  const hint = hints(session, view, () => requestFrame(), signal);
  const display = hud(session, goal.element, hint.note);
  const summary = summaryRow();
  const pictures = pictureChoice({
    onChange(url) {
      picture = url;
      drawPicture();
    },
    onPick: () => forget("picture"),
    onProblem: () => options.show(),
    signal,
  });
  const options = optionsDialog(session, pictures.element);
  const past = historyDialog(session.history);
  const exchange = exchangeDialog(session, signal);

  const start = button(t("practice.start"), () => session.start(), "primary");
  start.setAttribute("aria-keyshortcuts", "Enter");
  const dropPasted = button(t("practice.backToShuffles"), backToShuffles);
  function backToShuffles() {
    session.choose({});
    start.focus();
  }
  const controls = h(
    "div",
    { class: "practice-controls" },
    start,
    hint.element,
    button(t("practice.puzzle"), options.show),
    h(
      "div",
      { class: "practice-links" },
      button(t("history.title"), () => past.show(session.plan), "quiet"),
      button(t("paste.title"), () => exchange.show(), "quiet"),
      h("a", { class: "button quiet", href: appUrl("learn") }, t("practice.howToSolve")),
    ),
    summary.element,
    dropPasted,
  );
  const dialogs = [options.element, past.element, exchange.element];
  const page = h("div", { class: "practice", tabindex: "-1" }, display.element, stage, controls);
  root.replaceChildren(h("div", { class: "page" }, page), ...dialogs);
  document.title = t("practice.pageTitle");

  const requestFrame = frameLoop(display.draw, signal);

  function drawPicture() {
    view.setPicture(picture);
    goal.show(picture, session.shownBoard);
  }

  function drawSummary() {
    summary.set(session.history.times(session.plan));
    summary.element.hidden = session.pastedText !== null;
    dropPasted.hidden = session.pastedText === null;
  }

  /** @type {unknown} */
  let drawnDeal;
  function drawBoard() {
    const { run, shownBoard } = session;
    const deal = run?.attempt;
    if (!deal || deal !== drawnDeal) {
      drawnDeal = deal;
      const { width, height } = parseSize(session.plan.size);
      stage.style.setProperty("--aspect", `${shownBoard.width / shownBoard.height}`);
      page.style.setProperty("--first-aspect", `${width / height}`);
      // Blanked first, so that a deal appears at once instead of sliding into place.
      view.showBlank(shownBoard);
      drawPicture();
    }
    view.show(shownBoard);
    page.dataset.phase = run?.phase ?? "idle";
    setText(start, run ? t("practice.restart") : t("practice.start"));
    requestFrame();
  }

  /** @param {import("../../practice/run.js").Run} run */
  function celebrate({ attempt: { timeMs }, moveCount }) {
    playSound("solve");
    const [time, moves] = [formatTime(timeMs), formatMoves(moveCount)];
    const tps = formatTps(moveCount, timeMs);
    announce(t("practice.spokenResult", { status: runStatus(session), time, moves, tps }));
    drawSummary();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isEnter = event.key === "Enter";
    if (!isEnter && event.code !== "Space") return;
    const onControl = isKeyFor(event, isEnter ? "a, button" : "button");
    if (onControl || event.defaultPrevented || !isPageKey(event)) return;
    event.preventDefault();
    // Some browsers press a focused button when Space comes up, whatever was done with its going down.
    page.focus({ preventScroll: true });
    if (!event.repeat) session.start();
  }

  session.on("move", drawBoard);
  session.on("table", drawBoard);
  session.on("table", drawSummary);
  session.on("solve", celebrate);
  busyWhile(() => session.isBusy, signal);
  attachInput(view, session, signal);
  window.addEventListener("keydown", onKey, { signal });
  // A newcomer touches the board before reading anything.
  view.element.addEventListener("click", () => session.run || session.start());
  for (const dialog of dialogs) {
    dialog.addEventListener("close", () => {
      drawSummary();
      start.focus();
    });
  }

  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => session.keep(), { signal });
  window.addEventListener("pagehide", () => session.keep(), { signal });
  signal.addEventListener("abort", () => session.keep());

  // The link that led here would keep Enter for itself.
  if (document.activeElement?.matches("a, button")) page.focus({ preventScroll: true });
  followAddress({ session, usePicture: pictures.use, tryBoard: exchange.tryBoard, root });
  drawBoard();
  drawSummary();
  display.draw();
}
