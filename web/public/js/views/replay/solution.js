import { BoardView } from "../../board/board-view.js";
import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { prefersReducedMotion } from "../../lib/motion.js";
import { pictureUrl } from "../../pictures/catalogue.js";
import { Playhead } from "../../replay/playhead.js";
import { Timeline } from "../../replay/timeline.js";
import { parseSize } from "../../rules/board.js";
import { compactMoves } from "../../rules/move-text.js";
import { copyButton } from "../../ui/copy-button.js";
import { button, h, setText } from "../../ui/dom.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { attachKeys } from "./keys.js";
import { transport } from "./transport.js";

/** Slow enough to follow. */
const MOVE_MS = 400;

/**
 * Opens the best solution as a replay of its own, with the same controls, over the page.
 * @param {import("../../replay/stored-race.js").StoredRace} race
 * @param {import("../../replay/analysis.js").Best} best
 * @param {HTMLElement} parent
 * @param {AbortSignal} pageSignal
 */
export function showSolution(race, { solution, optimal }, parent, pageSignal) {
  const closing = new AbortController();
  const { signal } = closing;
  pageSignal.addEventListener("abort", () => closing.abort(), { signal });
  const at = Array.from(solution, (_, index) => (index + 1) * MOVE_MS);
  const standing = { ...race.standings[0], solution, at, time_ms: null };
  const timeline = new Timeline({ ...race, standings: [standing] });
  const playhead = new Playhead(timeline);
  const controls = { playhead, changed: frameLoop(draw, signal) };

  const title = optimal ? t("analysis.optimalSolution") : t("analysis.shortestSolution");
  const view = new BoardView(title);
  const buttons = transport(controls);
  const counter = h("p");
  const copy = copyButton(t("paste.copySolution"), () => compactMoves(solution), "quiet");
  const done = button(t("common.done"), () => dialog.close());
  const dialog = h(
    "dialog",
    { class: "dialog solution", "aria-label": title, closedby: "any" },
    h("header", {}, h("h2", {}, title), done),
    h("div", { class: "solution-board" }, view.element),
    h("footer", {}, counter, copy),
    buttons.element,
  );
  const { width, height } = parseSize(race.size);
  dialog.style.setProperty("--aspect", `${width / height}`);

  function draw() {
    playhead.advance(performance.now());
    const { step, ms } = playhead.moment;
    view.show(timeline.racers[0].run.boardAfter(step));
    setText(counter, t("analysis.moveOf", { move: step, total: solution.length }));
    buttons.draw({ now: ms });
    return playhead.playing;
  }

  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  busyWhile(() => playhead.playing, signal);
  attachKeys(controls, signal, dialog);
  view.setPicture(pictureUrl(race.picture));
  if (!prefersReducedMotion()) playhead.toggle();
  draw();
  controls.changed();
  parent.append(dialog);
  dialog.showModal();
  // So that Space plays and pauses, and does not press Done.
  buttons.element.querySelector("input")?.focus();
}
