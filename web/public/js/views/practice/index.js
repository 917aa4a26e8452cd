import { BoardView } from "../../board/board-view.js";
import { attachInput } from "../../board/input/index.js";
import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { goalView } from "../../pictures/goal.js";
import { parseSize } from "../../rules/board.js";
import { announce, h } from "../../ui/dom.js";
import { formatMoves, formatTime, formatTps } from "../../ui/format.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { sentences } from "../../ui/sentences.js";
import { playSound } from "../../ui/sound.js";
import { followAddress, forget } from "./address.js";
import { controlPanel } from "./controls.js";
import { exchangeDialog } from "./exchange.js";
import { ghostView } from "./ghost.js";
import { hints } from "./hints.js";
import { historyDialog } from "./history.js";
import { hud } from "./hud.js";
import { attachKeys } from "./keys.js";
import { lastSolve } from "./last-solve.js";
import { optionsDialog } from "./options.js";
import { pictureChoice } from "./picture-choice.js";
import { sidePanel } from "./side-panel.js";
import { solveDialog } from "./solve-dialog.js";
import { Table } from "./table.js";
import { mainMetric, Times } from "./times.js";
import { runStatus } from "./wording.js";

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, router, signal }) {
  const table = new Table();
  const times = new Times(table, signal);
  const requestFrame = frameLoop(drawFrame, signal);
  /** @type {string | null} */
  let picture = null;

  const view = new BoardView(t("practice.board"));
  const stage = h("div", { class: "practice-stage" }, h("div", {}, view.element));
  const [goal, ghost] = [goalView(), ghostView(table)];
  const hint = hints(table, view, requestFrame, signal);
  const pictures = pictureChoice({
    onChange(url) {
      picture = url;
      drawPicture();
    },
    onPick: () => forget("picture"),
    onProblem: () => options.show(),
    onText: (file) => exchange.openFile(file),
    signal,
  });
  const options = optionsDialog(table, pictures.element);
  const solve = solveDialog(times, signal);
  const past = historyDialog(table, times, solve.show, signal);
  const exchange = exchangeDialog(table, { router, importFile: past.importFile }, signal);

  const side = sidePanel(table, times, solve.show);
  /** @param {import("./optimum.js").Score} score */
  function onScore({ text }) {
    announce(text);
    requestFrame();
  }
  const last = lastSolve(table, times, { open: solve.show, onScore }, signal);
  const news = () => ({ status: hint.note() || status(), best: last.score()?.best });
  const display = hud(table, news, goal.element, ghost.element);
  const controls = controlPanel(table, times, {
    hint: hint.element,
    last,
    showOptions: options.show,
    showHistory: past.show,
    showExchange: () => exchange.show(),
  });

  const dialogs = [options, past, exchange, solve].map(({ element }) => element);
  const parts = [display.element, stage, controls.element, side.element];
  const page = h("div", { class: "practice", tabindex: "-1" }, ...parts);
  root.replaceChildren(h("div", { class: "page" }, page), ...dialogs);
  document.title = t("preview.practiceTitle");

  function status() {
    const words = runStatus(table, times.beaten, mainMetric(table.plan));
    return sentences(words, last.score()?.text ?? "");
  }

  /** Whether the parts that do not change with each move are due to be drawn. */
  let isStale = true;
  function drawFrame() {
    last.draw();
    controls.placeRows();
    ghost.draw();
    if (isStale) {
      side.draw();
      controls.drawTimes();
      page.toggleAttribute("data-best", times.beaten.length > 0);
    }
    isStale = false;
    return display.draw();
  }

  function drawTimesSoon() {
    isStale = true;
    requestFrame();
  }

  function drawPicture() {
    view.setPicture(picture);
    goal.show(table.run?.ghost ? null : picture, table.shownBoard);
  }

  /** @type {unknown} */
  let drawnDeal;
  function drawBoard() {
    const { run, shownBoard } = table;
    const deal = run?.attempt;
    if (!deal || deal !== drawnDeal) {
      drawnDeal = deal;
      const { width, height } = parseSize(table.plan.size);
      stage.style.setProperty("--aspect", `${shownBoard.width / shownBoard.height}`);
      page.style.setProperty("--first-aspect", `${width / height}`);
      // Blanked first, so that a deal appears at once instead of sliding into place.
      view.showBlank(shownBoard);
      drawPicture();
    }
    view.show(shownBoard, run?.isBlind);
    page.dataset.phase = run?.phase ?? "idle";
    controls.draw();
    requestFrame();
  }

  /** @param {import("../../practice/run.js").Run} run */
  function tellResult({ phase, attempt: { timeMs }, moveCount }) {
    if (phase === "dnf") return announce(t("practice.status.dnf"));
    playSound(times.beaten.length ? "best" : "solve");
    const [time, moves] = [formatTime(timeMs), formatMoves(moveCount)];
    const tps = formatTps(moveCount, timeMs);
    announce(t("practice.spokenResult", { status: status(), time, moves, tps }));
  }

  table.on("move", drawBoard);
  table.on("table", drawBoard);
  table.on("table", drawTimesSoon);
  table.on("over", tellResult);
  times.on("change", drawTimesSoon);
  window.addEventListener("resize", requestFrame, { signal });
  busyWhile(() => table.isBusy, signal);
  attachInput(view, table, signal);
  attachKeys(table, { page, giveHint: hint.give }, signal);
  // A newcomer touches the board before reading anything.
  view.element.addEventListener("click", () => table.run || table.start());
  for (const dialog of dialogs) {
    dialog.addEventListener(
      "close",
      () => document.querySelector("dialog:modal") || controls.focus(),
    );
  }

  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => table.keep(), { signal });
  window.addEventListener("pagehide", () => table.keep(), { signal });
  signal.addEventListener("abort", () => table.keep());

  // The link that led here would keep Enter for itself.
  if (document.activeElement?.matches("a, button")) page.focus({ preventScroll: true });
  followAddress({ table, usePicture: pictures.use, tryText: exchange.tryText, root });
  drawBoard();
  drawFrame();
}
