import { isSpectating, seatsOnShow } from "../../../race/scene.js";

/** With more seats than this, a phone gives the boards some of the hud's height. */
const MOST_BEFORE_CROWD = 4;

/**
 * Tells the stylesheet which layout a room's element needs.
 * @param {HTMLElement} element
 * @param {import("../screen.js").Scene} scene
 */
export function shapeRoom(element, scene) {
  const { length } = seatsOnShow(scene);
  element.dataset.phase = scene.phase;
  element.dataset.role = isSpectating(scene) ? "spectator" : "racer";
  element.toggleAttribute("data-crowd", length > MOST_BEFORE_CROWD);
  element.style.setProperty("--seats", `${length}`);
}
