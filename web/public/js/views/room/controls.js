/** Controls that the lobby, the result and the dialogs share. */
import { t } from "../../i18n/index.js";
import { sparringLevel } from "../../race/rematch.js";
import { isUnderWay } from "../../race/room-state.js";
import { button, setText } from "../../ui/dom.js";
import { confirmButton, onceButton } from "../../ui/presses.js";

/** @import { RoomState } from "../../race/room-state.js" */
/** @import { Actions } from "./actions.js" */
/** @import { Part, Scene } from "./screen.js" */

/** @param {Scene} scene */
export function mayConfigure({ room, phase }) {
  return room.isHost && !isUnderWay(phase);
}

/**
 * Whether a seated player has someone to race, a bot that can be called back, or a time trial.
 * @param {RoomState} room
 */
export function canRaceAgain(room) {
  if (room.kind === "solo") return !!room.mine && !room.challenge;
  return !!room.mine && (room.seats.length > 1 || sparringLevel(room) !== null);
}

/**
 * @param {HTMLElement} element
 * @param {(scene: Scene) => boolean} isShown
 * @returns {Part}
 */
export function shownIf(element, isShown) {
  return {
    element,
    draw(scene) {
      element.toggleAttribute("hidden", !isShown(scene));
    },
  };
}

/**
 * The main button stands out, and Enter presses it.
 * @param {HTMLElement} element
 * @param {boolean} isMain
 */
export function setMain(element, isMain) {
  element.classList.toggle("primary", isMain);
  element.ariaKeyShortcuts = isMain ? "Enter" : null;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {(scene: Scene) => boolean} isShown
 */
export function linkButton(label, onClick, isShown) {
  const element = button(label, onClick, "quiet");
  element.classList.add("room-link");
  return shownIf(element, isShown);
}

/**
 * @param {(scene: Scene) => string} label
 * @param {Actions} actions
 * @param {() => number | undefined} [level] Of the bot to race. Without it a rival must be seated.
 * @returns {Part}
 */
export function readyButton(label, { rematch, command }, level) {
  const element = onceButton("", () => rematch.toggle(command, level?.()), "primary");
  element.setAttribute("aria-keyshortcuts", "Enter");
  return {
    element,
    draw(scene) {
      const { room } = scene;
      const lacksRival = !level && room.seats.length < 2 && room.kind !== "solo";
      element.toggleAttribute("hidden", !canRaceAgain(room) || lacksRival);
      element.classList.toggle("primary", !rematch.isWanted());
      setText(element, rematch.isWanted() ? t("room.notYet") : label(scene));
    },
  };
}

/**
 * Back to the queue, from a quick match. It is the main button once the rival has left.
 * @param {Actions} actions
 * @returns {Part}
 */
export function newRivalButton(actions) {
  const element = onceButton(t("room.newRival"), actions.newRival);
  return {
    element,
    draw({ room }) {
      element.toggleAttribute("hidden", !room.isQuickMatch || !room.mine);
      setMain(element, room.seats.length < 2);
    },
  };
}

/**
 * Starts without the unready. A duel has no need of it, unless its host does not race.
 * @param {Actions} actions
 * @returns {Part}
 */
export function startButton(actions) {
  const element = onceButton("", () => actions.command({ type: "start" }));
  element.title = t("host.startHint");
  return {
    element,
    draw(scene) {
      const { seats, mine } = scene.room;
      const ready = seats.filter((seat) => seat.ready).length;
      element.toggleAttribute("hidden", !mayConfigure(scene) || seats.length < (mine ? 3 : 2));
      element.disabled = ready < 2;
      setMain(element, !mine);
      setText(element, ready < 2 ? t("host.start") : t("host.startWith", { count: ready }));
    },
  };
}

/**
 * The host's way out of a race that someone will never finish.
 * @param {Actions} actions
 * @param {(scene: Scene) => boolean} [isWanted]
 */
export function endRaceButton(actions, isWanted = () => true) {
  const element = confirmButton(t("host.endRace"), t("host.endRaceSure"), actions.endRace);
  element.classList.add("room-link");
  return shownIf(element, (scene) => {
    return scene.room.isHost && scene.phase === "racing" && isWanted(scene);
  });
}

/**
 * @param {Actions} actions
 * @param {"plain" | "quiet"} look
 */
export function resetScoreButton(actions, look) {
  const reset = () => actions.command({ type: "reset_score" });
  return confirmButton(t("host.resetScore"), t("host.resetScoreSure"), reset, look);
}

/** @param {Actions} actions */
export function settingsButton(actions) {
  const part = linkButton(t("room.settings"), actions.openSettings, mayConfigure);
  part.element.setAttribute("aria-label", t("host.settingsTitle"));
  return part;
}

/** @param {Actions} actions */
export function roomButton(actions) {
  return linkButton(t("room.room"), actions.openRoom, ({ room }) => room.kind === "hosted");
}

/**
 * One of the two shows. Leaving asks first when it would cost the host's role or a series' wins.
 * @param {Actions} actions
 */
export function leaveButtons(actions) {
  /** @param {Scene} scene */
  function isCostly({ room }) {
    const hasCompany = room.people.filter(({ player }) => player.kind !== "bot").length > 1;
    const hasWins = room.settings.first_to > 1 && !room.podium && !!room.mine?.wins;
    return hasCompany && (room.isHost || hasWins);
  }
  return [
    shownIf(onceButton(t("room.leave"), actions.leave, "quiet"), (scene) => !isCostly(scene)),
    shownIf(confirmButton(t("room.leave"), t("room.leaveSure"), actions.leave), isCostly),
  ];
}

/** @param {Actions} actions */
export function takeSeatButton(actions) {
  const element = onceButton(t("room.takeSeat"), actions.takeSeat, "primary");
  return shownIf(element, ({ room }) => {
    return room.you === null && room.hasOpenSeat && !actions.isRemoved();
  });
}

/**
 * Why a spectator cannot sit down, or "".
 * @param {RoomState} room
 * @param {Actions} actions
 */
export function noSeatReason(room, actions) {
  if (room.you !== null || room.kind !== "hosted") return "";
  if (actions.seatStatus()) return actions.seatStatus();
  if (room.locked) return t("room.hostLockedSeats");
  return room.seats.length >= room.capacity ? t("room.full") : "";
}
