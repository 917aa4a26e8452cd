/** Controls that the lobby and the result card share. */
import { appUrl } from "../../lib/urls.js";
import { button, setText } from "../../ui/dom.js";
import { mayConfigure } from "./host-settings.js";

/** @import { RoomState } from "../../race/room-state.js" */
/** @import { Actions, Part } from "./screen.js" */

/** @param {RoomState} room */
export function inviteLink({ code }) {
  return appUrl(`r/${code}`);
}

/**
 * @param {string} label
 * @param {Actions} actions
 * @returns {Part}
 */
export function readyButton(label, actions) {
  const element = button(label, actions.toggleReady, "primary");
  element.setAttribute("aria-keyshortcuts", "Enter");
  return {
    element,
    draw({ room, phase }) {
      element.hidden = !room.mine || room.seats.length < 2 || phase === "racing";
      element.classList.toggle("primary", !room.mine?.ready);
      setText(element, room.mine?.ready ? "Not yet" : label);
    },
  };
}

/**
 * @param {Actions} actions
 * @returns {Part}
 */
export function settingsButton(actions) {
  const element = button("Settings", actions.openSettings, "quiet");
  element.setAttribute("aria-label", "Room settings");
  element.classList.add("room-settings");
  return {
    element,
    draw(scene) {
      element.hidden = !mayConfigure(scene);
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
      element.hidden = !!room.mine || room.isQuickMatch || room.seats.length >= room.capacity;
    },
  };
}
