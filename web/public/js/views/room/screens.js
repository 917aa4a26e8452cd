import { croppedPicture } from "../../board/picture.js";
import { followGhosts } from "../../challenge/ghosts.js";
import { pictureUrl } from "../../pictures/catalogue.js";
import { followDuel } from "../../race/duel.js";
import { announce, h } from "../../ui/dom.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { announcement } from "./announcement.js";
import { elementsOf } from "./parts.js";
import { ScreenChoice } from "./screen-choice.js";

/** @import { Part, Scene, Screen } from "./screen.js" */
/** @typedef {{ lobby?: Screen, stage: Screen, result?: Screen }} Screens */

/**
 * Shows one of a room's screens at a time, and draws it once a frame from one scene. The stage stays
 * in the page while it is hidden, so that the next race finds its boards built.
 * @param {() => Scene | null} currentScene
 * @param {AbortSignal} signal
 */
export function screenSwitch(currentScene, signal) {
  const element = h("div", { class: "room" });
  const choice = new ScreenChoice();
  const redraw = frameLoop(draw, signal);
  const duelIn = followDuel(redraw, signal);
  const ghostsIn = followGhosts(redraw, signal);
  /** @type {Screens | null} */
  let screens = null;
  /** @type {Part[]} */
  let constant = [];
  /** @type {Screen | null} */
  let shown = null;

  let prepared = "";

  /**
   * A large photo on a slow link takes longer than a countdown. If it fails, the boards try again.
   * @param {Scene["room"]} room
   */
  function preparePicture({ settings, size, sizeName }) {
    const url = pictureUrl(settings.picture);
    if (!url || prepared === `${sizeName} ${url}`) return;
    prepared = `${sizeName} ${url}`;
    croppedPicture(url, size).catch(() => {});
  }

  function draw() {
    const plain = currentScene();
    if (!plain || !screens) return false;
    const scene = { ...plain, duel: duelIn(plain.room), ...ghostsIn(plain) };
    const next = screens[choice.choose(scene)] ?? screens.stage;
    element.dataset.phase = scene.phase;
    if (next !== screens.stage) preparePicture(scene.room);
    if (next !== shown) {
      shown?.hide?.();
      if (shown !== screens.stage) shown?.element.remove();
      screens.stage.element.hidden = next !== screens.stage;
      if (next !== screens.stage) element.prepend(next.element);
      shown = next;
    }
    for (const part of [next, ...constant]) part.draw(scene);
    announce(announcement(scene));
    return scene.moving || choice.isLingering;
  }

  return {
    element,
    choice,
    draw,
    redraw,
    /**
     * @param {Screens} byName The stage stands in for one that is left out.
     * @param {Part[]} [parts] Drawn with every screen.
     */
    fill(byName, parts = []) {
      [screens, constant] = [byName, parts];
      element.append(byName.stage.element, ...elementsOf(parts));
    },
  };
}
