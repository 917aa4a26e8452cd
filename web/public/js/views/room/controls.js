/** Controls that the lobby, the result card and the dialogs share. */
import { isUnderWay } from "../../race/room-state.js";
import { button, setText } from "../../ui/dom.js";
import { ownStanding } from "./wording.js";

/** @import { RoomState } from "../../race/room-state.js" */
/** @import { Actions } from "./actions.js" */
/** @import { Part, Scene } from "./screen.js" */

/** @param {RoomState} room */
export function isHost(room) {
  return !!room.mine && room.host === room.you;
}

/** @param {Scene} scene */
export function mayConfigure(scene) {
  return isHost(scene.room) && !isUnderWay(scene.phase);
}

/**
 * Whether a series has begun and has no winner yet, which holds the settings still.
 * @param {RoomState} room
 */
export function isMidSeries({ settings, seriesWinner, seats }) {
  return settings.first_to > 1 && seriesWinner === null && seats.some(({ wins }) => wins > 0);
}

/**
 * @param {(scene: Scene) => string} label
 * @param {Actions} actions
 * @returns {Part}
 */
export function readyButton(label, actions) {
  const element = button("", actions.toggleReady, "primary");
  element.setAttribute("aria-keyshortcuts", "Enter");
  return {
    element,
    draw(scene) {
      const { mine, seats } = scene.room;
      element.hidden = !mine || seats.length < 2 || isUnderWay(scene.phase);
      element.classList.toggle("primary", !mine?.ready);
      setText(element, mine?.ready ? "Not yet" : label(scene));
    },
  };
}

/**
 * Back to the queue, from a quick match.
 * @param {(scene: Scene) => boolean} isShown
 * @param {Actions} actions
 * @returns {Part}
 */
export function newRivalButton(isShown, actions) {
  const element = button("New rival", actions.newRival);
  return {
    element,
    draw(scene) {
      element.hidden = !scene.room.isQuickMatch || !isShown(scene);
      element.classList.toggle("primary", scene.room.seats.length < 2);
    },
  };
}

/**
 * Starts without the unready. Two racers have no need of it: they start when both are ready.
 * @param {Actions} actions
 * @returns {Part}
 */
export function startButton(actions) {
  const element = button("", () => actions.command({ type: "start" }));
  element.title = "Start with those who are ready. It takes two.";
  return {
    element,
    draw(scene) {
      const { seats } = scene.room;
      const ready = seats.filter((seat) => seat.ready).length;
      element.hidden = !mayConfigure(scene) || seats.length < 3;
      element.disabled = ready < 2;
      setText(element, ready < 2 ? "Start" : `Start ${ready}`);
    },
  };
}

/**
 * @param {Actions} actions
 * @returns {Part}
 */
export function settingsButton(actions) {
  const part = linkButton("Settings", actions.openSettings, mayConfigure);
  part.element.setAttribute("aria-label", "Room settings");
  return part;
}

/**
 * @param {string} label
 * @param {Actions} actions
 */
export function roomButton(label, actions) {
  return linkButton(label, actions.openRoom, ({ room }) => !room.isQuickMatch);
}

/**
 * The host's way to Lock and Remove while neither the lobby nor the result card is on show.
 * @param {Actions} actions
 */
export function midRaceRoomButton(actions) {
  return linkButton("Room", actions.openRoom, (scene) => {
    const dealt = scene.phase === "inspection" || scene.phase === "racing";
    return dealt && isHost(scene.room) && !ownStanding(scene);
  });
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {(scene: Scene) => boolean} isShown
 * @returns {Part}
 */
export function linkButton(label, onClick, isShown) {
  const element = button(label, onClick, "quiet");
  element.classList.add("room-link");
  return {
    element,
    draw(scene) {
      element.hidden = !isShown(scene);
    },
  };
}

/**
 * @param {Actions} actions
 * @returns {Part}
 */
export function takeSeatButton(actions) {
  const element = button("Take a seat", actions.takeSeat, "primary");
  return {
    element,
    draw({ room }) {
      element.hidden = !!room.mine || !room.hasOpenSeat || actions.isRemoved();
    },
  };
}

/**
 * Why a spectator cannot sit down, or "".
 * @param {RoomState} room
 * @param {Actions} actions
 */
export function noSeatReason(room, actions) {
  if (room.mine || room.isQuickMatch) return "";
  if (actions.seatStatus()) return actions.seatStatus();
  if (room.locked) return "The host has locked the seats.";
  return room.seats.length >= room.capacity ? "Every seat is taken." : "";
}
