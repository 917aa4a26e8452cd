import { BoardView } from "../../board/board-view.js";
import { attachInput } from "../../board/input/index.js";
import { Racer } from "../../race/racer.js";
import { isSpectating, liveScenes } from "../../race/scene.js";
import { announce, h, isPageKey } from "../../ui/dom.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { roomCards } from "./actions.js";
import { countdown } from "./stage/countdown.js";
import { gallery } from "./stage/gallery.js";
import { hud } from "./stage/hud.js";
import { SeatView } from "./stage/seat-view.js";
import { shapeRoom } from "./stage/shape.js";
import { announcement, pageTitle } from "./wording.js";

/**
 * @typedef {import("../../race/scene.js").Scene} Scene
 * @typedef {{ element: HTMLElement, draw: (scene: Scene) => void }} Part
 */

/**
 * The room as racers and spectators see it: parts in fixed places, all drawn from one scene.
 * @param {import("../../router.js").ViewContext} context
 */
export function raceScreen(context) {
  const { connection, presence, signal } = context;
  const racer = new Racer(connection, presence, signal);
  const currentScene = liveScenes(context, racer);

  const resign = () => presence.resign();

  const board = new BoardView("Your board");
  const own = new SeatView(board);
  own.element.classList.add("own");
  /** @type {Part[]} */
  const parts = [hud(signal, { resign }), gallery(signal), countdown(), ...roomCards(context)];
  const element = h("div", { class: "room" }, own.element, ...parts.map((part) => part.element));

  function draw() {
    const scene = currentScene();
    if (!scene) return false;
    const { room } = scene;
    shapeRoom(element, scene);
    own.element.hidden = isSpectating(scene);
    if (room.mine) own.draw(scene, room.mine, racer.attempt?.board);
    for (const part of parts) part.draw(scene);
    announce(announcement(scene));
    return scene.moving;
  }
  const redraw = frameLoop(draw, signal);

  function update() {
    // A hidden tab gets no frames, and its title is all that shows of it.
    const scene = currentScene();
    if (scene && document.title !== pageTitle(scene)) document.title = pageTitle(scene);
    // The room's first picture and a new deal must not wait behind the next frame's work.
    if (scene && element.dataset.phase !== scene.phase) draw();
    redraw();
  }

  /** @param {string} moves */
  function play(moves) {
    racer.play(moves);
    if (racer.attempt) board.show(racer.attempt.board);
    redraw();
  }

  /** @param {KeyboardEvent} event */
  function onEnter(event) {
    const onControl = event.target instanceof Element && event.target.closest("a, button");
    if (event.key !== "Enter" || event.repeat || onControl || !isPageKey(event)) return;
    const shortcut = [...element.querySelectorAll("button")].find(
      (button) => button.hasAttribute("aria-keyshortcuts") && !button.closest("[hidden]"),
    );
    shortcut?.click();
  }

  attachInput(board, { board: () => racer.board, play }, signal);
  window.addEventListener("keydown", onEnter, { signal });
  presence.on("change", update, signal);
  update();
  return element;
}
