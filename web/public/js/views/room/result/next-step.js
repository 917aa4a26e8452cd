import { rich, t } from "../../../i18n/index.js";
import { appUrl } from "../../../lib/urls.js";
import { groupCode } from "../../../net/room-code.js";
import { pictureUrl } from "../../../pictures/catalogue.js";
import { GHOST } from "../../../race/built-in-bots.js";
import { ghostOf } from "../../../race/ghost.js";
import { sparringLevel } from "../../../race/rematch.js";
import { isUnderWay } from "../../../race/room-state.js";
import { h, setText } from "../../../ui/dom.js";
import { ghostButton } from "../../../ui/ghost-button.js";
import { levelPicker } from "../../../ui/level-picker.js";
import { onceButton } from "../../../ui/presses.js";
import { sentences, setSentence } from "../../../ui/sentences.js";
import * as controls from "../controls.js";
import { elementsOf } from "../parts.js";
import { isMidSeries } from "../score.js";
import { nextRaceStatus, raceStatus } from "../wording.js";
import { latestResult, ownStanding } from "./wording.js";

/** @import { Actions } from "../actions.js" */
/** @import { Part, Scene } from "../screen.js" */

/**
 * What there is to do after a race. The main button is always there, and Enter presses it.
 * @param {Actions} actions
 * @param {Part} namePrompt For a latecomer, who is seated without passing through the lobby.
 * @returns {Part}
 */
export function nextStep(actions, namePrompt) {
  const status = h("p", { class: "next-status", role: "status" });
  const level = sparringPicker(actions);
  const code = controls.linkButton("", () => actions.show("lobby"), wantsMore);
  const roomCode = h("span", { translate: "no" });
  code.element.append(h("span", {}, ...rich("result.seatsFree", { code: roomCode })));
  const buttons = [
    controls.readyButton((scene) => readyLabel(scene, level.isChanged()), actions, level.value),
    level,
    controls.startButton(actions),
    controls.takeSeatButton(actions),
    inviteButton(actions),
    controls.newRivalButton(actions),
    ghostOffer(),
  ];
  const links = [
    controls.linkButton(t("result.finishBoard"), () => actions.show("stage"), hasBoardToFinish),
    controls.linkButton(t("result.seePicture"), () => actions.show("stage"), hasFinishedPicture),
    tournamentLink(),
    raceLink(t("result.replay"), () => ""),
    raceLink(t("result.analysis"), (scene) => {
      const own = ownStanding(scene);
      return own?.move_count ? `?seat=${own.seat}#analysis` : null;
    }),
    controls.endRaceButton(actions, ({ room }) => sparringLevel(room) === null),
    controls.roomButton(actions),
    controls.settingsButton(actions),
    ...controls.leaveButtons(actions),
  ];

  return {
    element: h(
      "footer",
      { class: "next-step" },
      namePrompt.element,
      code.element,
      status,
      h("div", { class: "actions" }, ...elementsOf(buttons)),
      h("div", { class: "room-links" }, ...elementsOf(links)),
    ),
    draw(scene) {
      if (ownStanding(scene)) namePrompt.element.hidden = true;
      else namePrompt.draw(scene);
      code.draw(scene);
      setText(roomCode, groupCode(scene.room.code));
      setSentence(status, statusText(scene, actions));
      // Its seconds would be read aloud one by one.
      status.ariaLive = isUnderWay(scene.phase) ? "off" : "polite";
      for (const part of [level, ...buttons, ...links]) part.draw(scene);
    },
  };
}

/**
 * Back to the lobby, in a room that is short of racers.
 * @param {Actions} actions
 * @returns {Part}
 */
function inviteButton(actions) {
  const element = onceButton(t("result.invite"), () => actions.show("lobby"));
  return {
    element,
    draw({ room }) {
      element.hidden = room.you === null || room.seats.length > 1 || room.kind !== "hosted";
      controls.setMain(element, !controls.canRaceAgain(room));
    },
  };
}

/**
 * Whether this is the screen of a host, or a projector, that latecomers look to for the way in.
 * @param {Scene} scene
 */
function wantsMore({ room }) {
  return room.hasOpenSeat && room.seats.length > 1 && (room.isHost || room.you === null);
}

/** @returns {Part} */
function tournamentLink() {
  const element = h("a", { class: "button quiet room-link" }, t("tournament.standings"));
  return {
    element,
    draw({ room: { tournament } }) {
      element.hidden = !tournament;
      if (tournament) element.href = appUrl(`t/${tournament.code}`);
    },
  };
}

/** @param {Scene} scene */
export function hasBoardToFinish({ racer }) {
  return racer.attempt?.solved === false;
}

/** @param {Scene} scene */
function hasFinishedPicture({ racer, room }) {
  return !!racer.attempt?.solved && !!pictureUrl(room.settings.picture);
}

/**
 * @param {Scene} scene
 * @param {boolean} isNewLevel
 */
function readyLabel(scene, isNewLevel) {
  if (!ownStanding(scene)) return t("room.ready");
  if (scene.room.kind === "solo") return t("solo.again");
  if (isNewLevel) return t("result.raceThisBot");
  const { settings, podium } = scene.room;
  if (podium) return t("result.newSeries");
  const goesOn = isUnderWay(scene.phase) ? settings.first_to > 1 : isMidSeries(scene.room);
  return goesOn ? t("result.nextRace") : t("result.rematch");
}

/**
 * @param {Scene} scene
 * @param {Actions} actions
 */
function statusText(scene, actions) {
  const { room } = scene;
  if (sparringLevel(room) !== null) {
    const isGone = room.seats.length < 2;
    return isGone ? t("result.botGone") : "";
  }
  if (isUnderWay(scene.phase)) return raceStatus(scene);
  const waiting = controls.noSeatReason(room, actions) || nextRaceStatus(room);
  return sentences(actions.settingsNews(), waiting);
}

/**
 * The level of the next bot, for someone who races one alone.
 * @param {Actions} actions
 * @returns {Part & { value: () => number | undefined, isChanged: () => boolean }}
 */
function sparringPicker(actions) {
  const element = levelPicker();
  const ghost = h("option", { value: `${GHOST}` }, t("result.theGhost"));
  /** @type {number | null} */
  let raced = null;
  let round = 0;
  return {
    element,
    value: () => (raced === null ? undefined : Number(element.value)),
    isChanged: () => raced !== null && Number(element.value) !== raced,
    draw({ room }) {
      const level = sparringLevel(room);
      element.hidden = level === null;
      element.disabled = actions.rematch.isWanted();
      if (level === raced && round === room.round) return;
      [raced, round] = [level, room.round];
      // Only the tab that called a ghost up can call it again.
      const hasGhost = level === GHOST && (room.seats.length > 1 || ghostOf(room.code));
      if (hasGhost) element.prepend(ghost);
      else ghost.remove();
      element.value = `${level || (hasGhost ? GHOST : 1)}`;
    },
  };
}

/**
 * A link to the stored race.
 * @param {string} label
 * @param {(scene: Scene) => string | null} suffix What follows its address, or null for no link.
 * @returns {Part}
 */
function raceLink(label, suffix) {
  const element = h("a", { class: "button quiet room-link" }, label);
  return {
    element,
    draw(scene) {
      const [result, rest] = [latestResult(scene), suffix(scene)];
      element.hidden = !result?.saved || rest === null;
      if (result) element.href = appUrl(`races/${result.race}${rest ?? ""}`);
    },
  };
}

/**
 * Once a quick match's rival has left, the winning solve is still there to be raced.
 * @returns {Part}
 */
function ghostOffer() {
  const element = h("span", { class: "ghost-offer" });
  let offered = "";
  return {
    element,
    draw(scene) {
      const [{ room }, result] = [scene, latestResult(scene)];
      const winner = result?.saved && result.standings.find(({ time_ms }) => time_ms !== null);
      element.hidden = !winner || !room.isQuickMatch || !room.mine || room.seats.length > 1;
      if (!result || !winner || offered === result.race) return;
      offered = result.race;
      element.replaceChildren(ghostButton({ race: result.race, seat: winner.seat }));
    },
  };
}
