import { t } from "../../../i18n/index.js";
import { pictureUrl } from "../../../pictures/catalogue.js";
import { describeSettings } from "../../../race/terms.js";
import { h, setText } from "../../../ui/dom.js";
import { sentences, setSentence } from "../../../ui/sentences.js";
import * as controls from "../controls.js";
import { mayAddBot } from "../host/add-bot.js";
import { hostOnlyButton } from "../host/host-only.js";
import { elementsOf } from "../parts.js";
import { roomReport } from "../report.js";
import { latestResult } from "../result/wording.js";
import { nextRaceStatus } from "../wording.js";
import { linkField, loopbackWarning, roomCode, seatCount } from "./invitation.js";
import { roster } from "./roster.js";

/** @import { RoomState } from "../../../race/room-state.js" */
/** @import { Actions } from "../actions.js" */
/** @import { Part, Screen } from "../screen.js" */

/** A longer list of people is set smaller. */
const MOST_BEFORE_CROWD = 6;

/**
 * Before a race: the invitation while a seat is free, who is here, and Ready once there is a rival.
 * @param {Actions} actions
 * @param {Part} namePrompt
 * @returns {Screen}
 */
export function lobbyScreen(actions, namePrompt) {
  const title = h("h1");
  const picture = h("img", { alt: t("lobby.picture") });
  const terms = h("p", { class: "lobby-terms" });
  const count = h("h2");
  const status = h("p", { class: "next-status", role: "status" });
  const code = roomCode();
  const link = linkField(t("lobby.invitationLink"), "");
  const players = roster();
  const buttons = [
    controls.readyButton(() => t("room.ready"), actions),
    controls.startButton(actions),
    controls.takeSeatButton(actions),
    controls.newRivalButton(actions),
  ];
  const links = [
    controls.settingsButton(actions),
    controls.linkButton(t("lobby.bots"), actions.openBots, mayAddBot),
    controls.roomButton(actions),
    hostOnlyButton(actions),
    controls.linkButton(
      t("lobby.lastResult"),
      () => actions.show("result"),
      (scene) => !!latestResult(scene),
    ),
    roomReport(),
    ...controls.leaveButtons(actions),
  ];

  const invitation = h("div", { class: "invitation" }, code.element, link.element);
  const warning = loopbackWarning();
  invitation.append(warning);
  const freeSeat = h("p", { class: "free-seat" });
  const people = h(
    "div",
    {
      class: "lobby-people scrolls",
      role: "group",
      "aria-label": t("lobby.whoIsHere"),
      tabindex: "0",
    },
    namePrompt.element,
    count,
    players.element,
    freeSeat,
  );
  const element = h(
    "section",
    { class: "lobby", "aria-label": t("lobby.label") },
    h("header", {}, picture, h("div", {}, title, terms)),
    h("div", { class: "lobby-body scrolls" }, invitation, people),
    h(
      "footer",
      { class: "next-step" },
      status,
      h("div", { class: "actions" }, ...elementsOf(buttons)),
      h("div", { class: "room-links" }, ...elementsOf(links)),
    ),
  );

  return {
    element,
    hide: code.close,
    draw(scene) {
      const { room } = scene;
      const isOpen = room.hasOpenSeat && !actions.isRemoved();
      invitation.hidden = !isOpen;
      if (!isOpen) code.close();
      if (warning) warning.toggleAttribute("hidden", !room.isHost);
      element.classList.toggle("inviting", isOpen);
      element.classList.toggle("hosting", room.isHost);
      element.classList.toggle("crowd", room.people.length > MOST_BEFORE_CROWD);
      const [heading, text] = describe(room, actions);
      const url = pictureUrl(room.settings.picture);
      picture.hidden = !url;
      if (url && picture.getAttribute("src") !== url) picture.src = url;
      setText(title, heading);
      setText(terms, describeSettings(room));
      setSentence(status, sentences(room.isHost ? "" : actions.settingsNews(), text));
      setText(count, seatCount(room));
      const free = room.capacity - room.seats.length;
      freeSeat.hidden = !isOpen || room.people.length > MOST_BEFORE_CROWD;
      setText(freeSeat, t("lobby.freeSeats", { count: free }));
      if (isOpen) for (const part of [code, link]) part.draw(scene);
      for (const part of [namePrompt, players, ...links, ...buttons]) part.draw(scene);
    },
  };
}

/**
 * The heading, and the line above the buttons.
 * @param {RoomState} room
 * @param {Actions} actions
 */
function describe(room, actions) {
  if (room.you === null) {
    const next = nextRaceStatus(room) || t("lobby.startsWhenRacersReady");
    return [t("lobby.watching"), sentences(controls.noSeatReason(room, actions), next)];
  }
  if (room.kind === "solo") return [t("solo.title"), ""];
  // A quick match waits like this only after a restart, which calls a countdown off.
  if (room.isQuickMatch) {
    const next = nextRaceStatus(room) || t("lobby.startsWhenBothReady");
    return [t("lobby.restarted"), next];
  }
  if (room.seats.length < 2) {
    const isDuel = room.capacity === 2 && room.mine;
    const next = room.locked ? t("lobby.locked") : t("lobby.takesTwo");
    return [isDuel ? t("lobby.waitingForFriend") : t("lobby.waitingForRacers"), next];
  }
  const next = nextRaceStatus(room) || t("lobby.startsWhenAllReady");
  return [room.mine ? t("lobby.readyToRace") : t("lobby.hosting"), next];
}
