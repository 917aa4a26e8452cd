import { h, setText } from "../../../ui/dom.js";
import * as controls from "../controls.js";
import { mayAddBot } from "../host/add-bot.js";
import { describeSettings, nextRaceStatus } from "../wording.js";
import { linkField, loopbackWarning, roomCode, seatCount } from "./invitation.js";
import { roster } from "./roster.js";

/** @import { RoomState } from "../../../race/room-state.js" */
/** @import { Actions } from "../actions.js" */

/**
 * Before a race: the invitation while a seat is free, who is ready, and Ready once there is a rival.
 * @param {Actions} actions
 * @returns {import("../screen.js").Part}
 */
export function lobby(actions) {
  const title = h("h2");
  const status = h("p", { role: "status" });
  const terms = h("p", { class: "lobby-terms", role: "status" });
  const code = roomCode();
  const link = linkField("Invitation link", "");
  const players = roster();
  const links = [
    controls.roomButton("Players and links", actions),
    controls.settingsButton(actions),
    controls.linkButton("Bots", actions.openBots, mayAddBot),
  ];
  const buttons = [
    controls.readyButton(() => "Ready", actions),
    controls.startButton(actions),
    controls.takeSeatButton(actions),
    controls.newRivalButton(({ room }) => !!room.mine, actions),
  ];

  const invitation = h(
    "div",
    { class: "invitation" },
    code.element,
    link.element,
    loopbackWarning(),
  );
  const card = h(
    "section",
    { class: "card lobby" },
    h("header", {}, title, status),
    invitation,
    players.element,
    h(
      "footer",
      {},
      terms,
      h("div", { class: "lobby-links" }, ...links.map((part) => part.element)),
      h("div", { class: "actions" }, ...buttons.map((part) => part.element)),
    ),
  );
  const element = h("div", { class: "overlay lobby-overlay" }, card);

  return {
    element,
    draw(scene) {
      const { room } = scene;
      const open = !room.isQuickMatch && !room.locked && room.seats.length < room.capacity;
      invitation.hidden = !room.mine || !open;
      element.hidden = scene.phase !== "waiting";
      // Drawn while hidden too, to close its enlarged QR code.
      if (!room.isQuickMatch) code.draw(scene);
      if (element.hidden) return;
      const [heading, text] = describe(room, actions);
      setText(title, heading);
      setText(status, text);
      setText(terms, describeSettings(room));
      players.element.hidden = room.capacity === 2;
      element.classList.toggle("crowd", room.capacity > 2);
      element.classList.toggle("inviting", !invitation.hidden);
      for (const part of [link, players, ...links, ...buttons]) part.draw(scene);
    },
  };
}

/**
 * @param {RoomState} room
 * @param {Actions} actions
 */
function describe(room, actions) {
  if (!room.mine) {
    const reason = controls.noSeatReason(room, actions);
    return ["You are watching", `${reason} The race starts when the racers are ready.`.trim()];
  }
  // A quick match waits like this only after a restart, which calls a countdown off.
  if (room.isQuickMatch) {
    const next = nextRaceStatus(room) || "The next race starts when you are both ready.";
    return ["The server restarted", next];
  }
  if (room.capacity > 2) {
    return [room.seats.length < 2 ? "Waiting for racers" : "Ready to race?", seatCount(room)];
  }
  if (room.seats.length < 2) {
    return ["Waiting for a friend", room.locked ? "The seats are locked." : "Send them this link."];
  }
  return ["Ready to race?", nextRaceStatus(room) || "It starts when everyone is ready."];
}
