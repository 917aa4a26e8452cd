import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { Playhead } from "../../replay/playhead.js";
import { replayScenes } from "../../replay/stored-race.js";
import { Timeline } from "../../replay/timeline.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { nameText } from "../../ui/player-name.js";
import { gallery } from "../room/stage/gallery.js";
import { track } from "../room/stage/track.js";
import { analysisPanel } from "./analysis.js";
import { seekableChart } from "./chart.js";
import { attachKeys, replayKeys, scrollByKeys } from "./keys.js";
import { transport } from "./transport.js";

/**
 * @typedef {object} Controls What a part needs to follow the replay and to steer it.
 * @property {Playhead} playhead
 * @property {() => void} changed Call it after changing the playhead.
 */

/**
 * The boards with their controls, and a column of panels about the race.
 * @param {import("../../replay/stored-race.js").StoredRace} race
 * @param {import("../../router.js").ViewContext} context
 * @param {object} source
 * @param {HTMLElement[]} source.about The panels that say what this is.
 * @param {import("../../replay/analysis.js").Subject} source.subject
 */
export function replayScreen(race, context, { about, subject }) {
  const { signal } = context;
  const timeline = new Timeline(race);
  const playhead = new Playhead(timeline);
  const sceneAt = replayScenes(race, timeline);
  const controls = { playhead, changed: frameLoop(draw, signal) };

  const clock = h("p", { class: "replay-clock", role: "timer" });
  const boards = gallery(signal, ({ room: { seats } }) =>
    playhead.focus === null ? seats : [seats[playhead.focus]],
  );
  const [lanes, buttons, chart] = [track(signal), transport(controls), seekableChart(controls)];
  const analysis = analysisPanel(race, subject, controls, context);
  const title = t("replay.title", { size: formatSize(race.size) });
  const picker = typeof subject === "string" ? focusPicker(controls) : "";
  const header = h("header", {}, h("h1", {}, title), picker, clock);
  const stage = h("div", { class: "replay-stage" }, header, boards.element);
  stage.append(analysis.marks, buttons.element);
  const panels = h(
    "div",
    { class: "replay-panels" },
    panel(t("replay.progress"), lanes.element, chart.element),
    ...about,
    analysis.element,
    replayKeys(),
  );
  const element = h("div", { class: "replay", "data-role": "spectator" }, stage, panels);
  element.style.setProperty("--seats", `${timeline.racers.length}`);

  function draw() {
    playhead.advance(performance.now());
    const scene = { ...sceneAt(playhead.moment), moving: playhead.playing };
    stage.toggleAttribute("data-leaping", playhead.leaping);
    setText(clock, formatTime(scene.now));
    for (const part of [boards, lanes, buttons, chart, analysis]) part.draw(scene);
    return scene.moving;
  }

  document.title = `${title} · Tilerace`;
  busyWhile(() => playhead.playing, signal);
  attachKeys(controls, signal);
  scrollByKeys(panels, signal);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) playhead.toggle();
  draw();
  controls.changed();
  return element;
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
export function panel(title, ...content) {
  return h("section", { "aria-label": title }, h("h2", {}, title), ...content);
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
