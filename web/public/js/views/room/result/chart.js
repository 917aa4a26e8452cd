import { api } from "../../../net/api.js";
import { progressChart } from "../../../replay/progress-chart.js";
import { Timeline } from "../../../replay/timeline.js";
import { ownToken } from "../../../session/identity.js";
import { h } from "../../../ui/dom.js";
import { latestResult } from "./wording.js";

/**
 * How the race went. It is drawn from the stored race, so it is whole after a reload too. It is an
 * extra, and stays empty if that cannot be read.
 * @param {AbortSignal} signal
 * @returns {import("../screen.js").Part}
 */
export function raceChart(signal) {
  const element = h("div", { class: "result-chart" });
  let shown = "";

  /**
   * @param {string} key
   * @param {string} id
   * @param {string | undefined} playerId
   */
  async function plot(key, id, playerId) {
    const race = await api(`api/races/${id}`, { token: ownToken(), signal }).catch(() => null);
    if (!race || key !== shown) return;
    const timeline = new Timeline(race);
    const own = timeline.racers.findIndex(({ standing }) => standing.player.id === playerId);
    if (timeline.end.step > 0) element.replaceChildren(progressChart(timeline, own));
  }

  return {
    element,
    draw(scene) {
      const result = latestResult(scene);
      element.hidden = !result || !!scene.room.podium;
      const race = !element.hidden && result?.saved ? result : null;
      // The legend follows a change of name, and a deletion.
      const key = race ? JSON.stringify([race.race, race.standings.map((s) => s.player.name)]) : "";
      if (key === shown) return;
      shown = key;
      element.replaceChildren();
      if (race) plot(key, race.race, scene.room.mine?.player.id);
    },
  };
}
