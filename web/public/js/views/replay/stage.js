import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { prefersReducedMotion } from "../../lib/motion.js";
import { Playhead } from "../../replay/playhead.js";
import { replayScenes } from "../../replay/stored-race.js";
import { Timeline } from "../../replay/timeline.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize, formatTime, inClockSteps } from "../../ui/format.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { nameText } from "../../ui/player-name.js";
import { gallery } from "../room/stage/gallery.js";
import { attachKeys } from "./keys.js";
import { transport } from "./transport.js";

/** @import { Controls } from "./screen.js" */
/** @typedef {Pick<import("../room/screen.js").Part, "draw">} Follower */

/**
 * A replay's boards, its clock and its play controls.
 * @param {import("../../replay/stored-race.js").StoredRace} race
 * @param {boolean} hasPicker Whether one racer's board can be picked out.
 * @param {AbortSignal} signal
 */
export function replayStage(race, hasPicker, signal) {
  const timeline = new Timeline(race);
  const playhead = new Playhead(timeline);
  const sceneAt = replayScenes(race, timeline);
  const controls = { playhead, changed: frameLoop(draw, signal) };

  const clock = h("p", { class: "replay-clock", role: "timer" });
  const boards = gallery(signal, ({ room: { seats } }) =>
    playhead.focus === null ? seats : [seats[playhead.focus]],
  );
  const buttons = transport(controls);
  const title = t("replay.title", { size: formatSize(race.size) });
  const header = h("header", {}, h("h1", {}, title), hasPicker ? focusPicker(controls) : "", clock);
  const element = h("div", { class: "replay-stage" }, header, boards.element, buttons.element);
  /** @type {Follower[]} */
  const parts = [boards, buttons];

  function draw() {
    playhead.advance(performance.now());
    const scene = { ...sceneAt(playhead.moment), moving: playhead.playing };
    element.toggleAttribute("data-leaping", playhead.leaping);
    // The boards follow each move. The clock, the scrubber and the chart need not follow each frame.
    if (playhead.playing && playhead.speed >= 1) scene.now = inClockSteps(scene.now);
    setText(clock, formatTime(scene.now));
    for (const part of parts) part.draw(scene);
    return scene.moving;
  }

  return {
    element,
    controls,
    /** @param {Follower[]} followers Other parts of the page, which are drawn with the boards. */
    start(followers) {
      parts.push(...followers);
      document.title = t("page.title", { title });
      busyWhile(() => playhead.playing, signal);
      attachKeys(controls, signal);
      if (!prefersReducedMotion()) playhead.toggle();
      draw();
      controls.changed();
    },
  };
}

/** @param {Controls} controls */
function focusPicker({ playhead, changed }) {
  const names = playhead.timeline.racers.map(({ standing }) => nameText(standing.player));
  const options = names.map((name) => h("option", { translate: "no" }, name));
  const all = h("option", {}, t("replay.allBoards"));
  const select = h("select", { "aria-label": t("replay.boardsShown") }, all, ...options);
  select.addEventListener("change", () => {
    playhead.focus = select.selectedIndex ? select.selectedIndex - 1 : null;
    changed();
  });
  return select;
}
