import { isSpectating, seatsOnShow } from "../../../race/scene.js";
import { h } from "../../../ui/dom.js";
import { inClockSteps } from "../../../ui/format.js";
import { countdown } from "./countdown.js";
import { gallery } from "./gallery.js";
import { hud } from "./hud.js";

/** @import { Part } from "../screen.js" */

/** With more seats than this, a phone gives the boards some of the hud's height. */
const MOST_BEFORE_CROWD = 4;

/**
 * A race from its countdown on: the boards, the clock and the track, each in a fixed place.
 * @param {AbortSignal} signal
 * @param {{ extras?: Part[], buttons?: Part[] }} [parts] More for its grid, and for the hud.
 * @returns {Part}
 */
export function stage(signal, { extras = [], buttons } = {}) {
  const parts = [hud(signal, buttons), gallery(signal), countdown()];
  const element = h("div", { class: "stage" }, ...[...extras, ...parts].map((p) => p.element));
  let drawnStep = NaN;
  return {
    element,
    draw(scene) {
      const { length } = seatsOnShow(scene);
      element.dataset.role = isSpectating(scene) ? "spectator" : "racer";
      element.toggleAttribute("data-crowd", length > MOST_BEFORE_CROWD);
      element.toggleAttribute("data-alone", length === 1 && scene.room.kind === "solo");
      element.style.setProperty("--seats", `${length}`);
      for (const part of extras) part.draw(scene);
      // In a crowd, only the racer's own board follows every frame.
      const isBusy = length > MOST_BEFORE_CROWD && scene.phase === "racing" && scene.racer.isRacing;
      const step = isBusy ? inClockSteps(scene.now) : NaN;
      if (step !== drawnStep) for (const part of parts) part.draw(scene);
      drawnStep = step;
    },
  };
}
