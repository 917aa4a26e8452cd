import { t } from "../../i18n/index.js";
import { h } from "../../ui/dom.js";
import { track } from "../room/stage/track.js";
import { analysisPanel } from "./analysis.js";
import { seekableChart } from "./chart.js";
import { replayKeys, scrollByKeys } from "./keys.js";
import { replayStage } from "./stage.js";

/**
 * @typedef {object} Controls What a part needs to follow the replay and to steer it.
 * @property {import("../../replay/playhead.js").Playhead} playhead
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
  const stage = replayStage(race, typeof subject === "string", signal);
  const { controls } = stage;
  const [lanes, chart] = [track(signal), seekableChart(controls)];
  const analysis = analysisPanel(race, subject, controls, context);
  stage.element.lastElementChild?.before(analysis.marks);
  const panels = h(
    "div",
    { class: "replay-panels" },
    panel(t("replay.progress"), lanes.element, chart.element),
    ...about,
    analysis.element,
    replayKeys(),
  );
  const element = h("div", { class: "replay", "data-role": "spectator" }, stage.element, panels);
  element.style.setProperty("--seats", `${controls.playhead.timeline.racers.length}`);

  scrollByKeys(panels, signal);
  stage.start([lanes, chart, analysis]);
  return element;
}

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
export function panel(title, ...content) {
  return h("section", { "aria-label": title }, h("h2", {}, title), ...content);
}
