import { t } from "../../../i18n/index.js";
import { isUnderWay } from "../../../race/room-state.js";
import { h } from "../../../ui/dom.js";
import { setSentence } from "../../../ui/sentences.js";
import { elementsOf } from "../parts.js";
import { headToHead, seriesScore } from "../score.js";
import { gallery } from "../stage/gallery.js";
import { raceChart } from "./chart.js";
import { hero } from "./hero.js";
import { podium } from "./podium.js";
import { standingsList } from "./standings.js";
import { latestResult, standings } from "./wording.js";

/** @import { Part, Scene, Screen } from "../screen.js" */

/** A longer list of standings is set smaller. */
const MOST_BEFORE_CROWD = 4;

/**
 * The finish, from a racer's own outcome on. It shows the boards of those who are still racing, and
 * then the standings, with the race's chart or the series' podium.
 * @param {AbortSignal} signal
 * @param {Part[]} [footer] None where there is nothing to press, as on the TV.
 * @returns {Screen}
 */
export function resultScreen(signal, footer = []) {
  const top = hero(signal);
  const boards = gallery(signal, stillRacing);
  const live = h("div", { class: "result-live", "data-role": "spectator" }, boards.element);
  const score = h("p", { class: "result-score" });
  const [steps, list, chart] = [podium(), standingsList(), raceChart(signal)];
  const detail = h(
    "div",
    {
      class: "result-detail scrolls",
      role: "group",
      "aria-label": t("result.race"),
      tabindex: "0",
    },
    steps.element,
    score,
    list.element,
    chart.element,
  );
  const parts = [top, ...footer];
  const element = h(
    "section",
    { class: "result", "aria-label": t("result.label") },
    top.element,
    detail,
    ...elementsOf(footer),
  );

  let scrolledFor = "";

  /**
   * In a long list the player's own row is brought into sight, once. A podium comes first.
   * @param {Scene} scene
   */
  function showOwnRow(scene) {
    const race = latestResult(scene)?.race;
    if (!race || race === scrolledFor) return;
    scrolledFor = race;
    const row = !scene.room.podium && list.element.querySelector('[aria-current="true"]');
    detail.scrollTop = 0;
    if (!row) return;
    const { bottom, height } = row.getBoundingClientRect();
    detail.scrollTop = bottom + height - detail.getBoundingClientRect().bottom;
  }

  return {
    element,
    hide: top.hide,
    draw(scene) {
      const isLive = isUnderWay(scene.phase) && stillRacing(scene).length > 0;
      element.classList.toggle("live", isLive);
      element.classList.toggle("crowd", standings(scene).length > MOST_BEFORE_CROWD);
      if (!isLive) live.remove();
      else {
        if (!live.parentNode) detail.prepend(live);
        boards.draw({ ...scene, watching: true });
      }
      const scores = [seriesScore(scene.room), headToHead(scene)];
      setSentence(score, isLive ? "" : scores.filter(Boolean).join("\n"));
      for (const part of [...parts, steps, list, chart]) part.draw(scene);
      showOwnRow(scene);
    },
  };
}

/** @param {Scene} scene */
function stillRacing({ room }) {
  return room.seats.filter((seat) => seat.board && !seat.outcome);
}
