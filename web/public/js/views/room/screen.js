import { attachInput } from "../../board/input/index.js";
import { Racer } from "../../race/racer.js";
import { announce, h, isPageKey } from "../../ui/dom.js";
import { frameLoop } from "../../ui/frame-loop.js";
import { countdown } from "./countdown.js";
import { gallery } from "./gallery.js";
import { hostSettings } from "./host-settings.js";
import { hud } from "./hud.js";
import { lobby } from "./lobby.js";
import { resultCard } from "./result-card.js";
import { SeatView } from "./seat-view.js";
import { announcement, pageTitle } from "./wording.js";

/** @import { Phase } from "../../net/protocol.js" */
/** @import { RoomState } from "../../race/room-state.js" */

/**
 * @typedef {object} Scene All that a part needs to draw one frame.
 * @property {RoomState} room
 * @property {Phase} phase
 * @property {number} now
 * @property {Racer} racer
 *
 * @typedef {{ element: HTMLElement, draw: (scene: Scene) => void }} Part
 *
 * @typedef {"toggleReady" | "resign" | "takeSeat" | "newRival" | "openSettings"} Action
 * @typedef {Record<Action, () => void>} Actions
 */

/**
 * The room as racers and spectators see it: parts in fixed places, all drawn from one scene.
 * @param {import("../../router.js").ViewContext} context
 */
export function raceScreen({ connection, presence, signal }) {
  const racer = new Racer(connection, presence, signal);
  const settings = hostSettings(connection, signal);

  /** @param {(room: RoomState) => void} act */
  const inRoom = (act) => () => {
    if (presence.room) act(presence.room);
  };
  /** @type {Actions} */
  const actions = {
    toggleReady: inRoom(({ round, mine }) => {
      connection.send({ type: "ready", ready: !mine?.ready, round });
    }),
    resign: inRoom(({ round }) => connection.send({ type: "resign", round })),
    takeSeat: inRoom(({ code }) => presence.go({ type: "join", room: code })),
    newRival: inRoom(({ sizeName }) => presence.go({ type: "queue", size: sizeName })),
    openSettings: inRoom(settings.open),
  };

  const own = new SeatView("Your board");
  own.element.classList.add("own");
  /** @type {Part[]} */
  const parts = [
    hud(actions),
    gallery(signal),
    countdown(),
    lobby(actions),
    resultCard(actions),
    settings,
  ];
  const element = h("div", { class: "room" }, own.element, ...parts.map((part) => part.element));

  /** @returns {Scene | null} */
  function currentScene() {
    const [room, now] = [presence.room, performance.now()];
    return room && { room, phase: room.phase(now), now, racer };
  }

  function draw() {
    const scene = currentScene();
    if (!scene) return false;
    const { room, phase } = scene;
    element.dataset.phase = phase;
    element.dataset.role = room.mine ? "racer" : "spectator";
    own.element.hidden = !room.mine;
    if (room.mine) own.draw(scene, room.mine, racer.attempt?.board);
    for (const part of parts) part.draw(scene);
    announce(announcement(scene));
    return phase !== "waiting" && phase !== "over";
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
    if (racer.attempt) own.board.show(racer.attempt.board);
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

  attachInput(own.board, { board: () => racer.board, play }, signal);
  window.addEventListener("keydown", onEnter, { signal });
  presence.on("change", update, signal);
  update();
  return element;
}
