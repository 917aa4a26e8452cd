import { pictureUrl } from "../../../pictures/catalogue.js";
import { h, setText } from "../../../ui/dom.js";
import * as controls from "../controls.js";
import { mayAddBot } from "../host/add-bot.js";
import { hostOnlyButton } from "../host/host-only.js";
import { elementsOf } from "../parts.js";
import { latestResult } from "../result/wording.js";
import { describeSettings, nextRaceStatus } from "../wording.js";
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
  const picture = h("img", { alt: "The picture to be put together" });
  const terms = h("p", { class: "lobby-terms" });
  const count = h("h2");
  const status = h("p", { class: "next-status", role: "status" });
  const code = roomCode();
  const link = linkField("Invitation link", "");
  const players = roster();
  const buttons = [
    controls.readyButton(() => "Ready", actions),
    controls.startButton(actions),
    controls.takeSeatButton(actions),
    controls.newRivalButton(actions),
  ];
  const links = [
    controls.settingsButton(actions),
    controls.linkButton("Bots", actions.openBots, mayAddBot),
    controls.roomButton(actions),
    hostOnlyButton(actions),
    controls.linkButton(
      "Last result",
      () => actions.show("result"),
      (scene) => !!latestResult(scene),
    ),
    ...controls.leaveButtons(actions),
  ];

  const invitation = h("div", { class: "invitation" }, code.element, link.element);
  invitation.append(loopbackWarning());
  const freeSeat = h("p", { class: "free-seat" });
  const people = h(
    "div",
    { class: "lobby-people scrolls", role: "group", "aria-label": "Who is here", tabindex: "0" },
    namePrompt.element,
    count,
    players.element,
    freeSeat,
  );
  const element = h(
    "section",
    { class: "lobby", "aria-label": "Lobby" },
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
      element.classList.toggle("inviting", isOpen);
      element.classList.toggle("hosting", room.isHost);
      element.classList.toggle("crowd", room.people.length > MOST_BEFORE_CROWD);
      const [heading, text] = describe(room, actions);
      const url = pictureUrl(room.settings.picture);
      picture.hidden = !url;
      if (url && picture.getAttribute("src") !== url) picture.src = url;
      setText(title, heading);
      setText(terms, describeSettings(room));
      setText(status, `${room.isHost ? "" : actions.settingsNews()} ${text}`.trim());
      setText(count, seatCount(room));
      const free = room.capacity - room.seats.length;
      freeSeat.hidden = !isOpen || room.people.length > MOST_BEFORE_CROWD;
      setText(freeSeat, free === 1 ? "1 free seat" : `${free} free seats`);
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
    const next = nextRaceStatus(room) || "The race starts when the racers are ready.";
    return ["You are watching", `${controls.noSeatReason(room, actions)} ${next}`.trim()];
  }
  // A quick match waits like this only after a restart, which calls a countdown off.
  if (room.isQuickMatch) {
    const next = nextRaceStatus(room) || "The next race starts when you are both ready.";
    return ["The server restarted", next];
  }
  if (room.seats.length < 2) {
    const isDuel = room.capacity === 2 && room.mine;
    const next = room.locked
      ? "The seats are locked."
      : "A race takes two. Share the link or the code.";
    return [isDuel ? "Waiting for a friend" : "Waiting for racers", next];
  }
  const next = nextRaceStatus(room) || "It starts when everyone is ready.";
  return [room.mine ? "Ready to race?" : "You are hosting", next];
}
