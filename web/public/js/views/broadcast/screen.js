import { liveScenes } from "../../race/scene.js";
import { announce, h } from "../../ui/dom.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { countdown } from "../room/stage/countdown.js";
import { gallery } from "../room/stage/gallery.js";
import { hud } from "../room/stage/hud.js";
import { shapeRoom } from "../room/stage/shape.js";
import { announcement } from "../room/wording.js";

/**
 * The tab's room with nothing to press, and without the lobby, which would show its code.
 * @param {import("../../router.js").ViewContext} context
 */
export function broadcastScreen(context) {
  const { presence, signal } = context;
  const currentScene = liveScenes(context);
  const parts = [hud(signal), gallery(signal), countdown()];
  const element = h("div", { class: "room" }, ...parts.map((part) => part.element));

  function draw() {
    const scene = currentScene();
    if (!scene) return false;
    shapeRoom(element, scene);
    for (const part of parts) part.draw(scene);
    announce(announcement(scene));
    return scene.moving;
  }
  const redraw = frameLoop(draw, signal);
  presence.on("change", redraw, signal);
  signal.addEventListener("abort", () => presence.leave());
  return element;
}
