import { appUrl, isLoopback } from "../../lib/urls.js";
import { copyButton } from "../../ui/copy-button.js";
import { h, setText } from "../../ui/dom.js";
import { inviteLink, readyButton, settingsButton, takeSeatButton } from "./between-races.js";
import { describeSettings } from "./host-settings.js";
import { nextRaceStatus, ownStanding } from "./wording.js";

/** @import { Actions, Part, Scene } from "./screen.js" */

/**
 * Whether this player has a race ahead and no result to look at.
 * @param {Scene} scene
 */
export function isInLobby(scene) {
  const { room, phase } = scene;
  return phase === "waiting" || (phase === "over" && !!room.mine && !ownStanding(scene));
}

/**
 * Before a race: the invitation while a seat is free, and Ready once there is a rival.
 * @param {Actions} actions
 * @returns {Part}
 */
export function lobby(actions) {
  const title = h("h2");
  const status = h("p", { role: "status" });
  const link = h("input", { readonly: "", "aria-label": "Invitation link" });
  link.addEventListener("focus", () => link.select());
  const copy = copyButton("Copy", () => link.value);
  const invitation = h("div", { class: "invitation" }, link, copy);
  if (isLoopback(appUrl(""))) invitation.append(loopbackWarning());

  const terms = h("p", { role: "status" });
  const change = settingsButton(actions);
  const settings = h("div", { class: "lobby-settings" }, terms, change.element);

  const buttons = [readyButton("Ready", actions), takeSeatButton(actions)];
  const card = h("section", { class: "card lobby" }, title, status, invitation, settings);
  card.append(...buttons.map((part) => part.element));
  const element = h("div", { class: "overlay" }, card);

  return {
    element,
    draw(scene) {
      element.hidden = !isInLobby(scene);
      if (element.hidden) return;
      const { room } = scene;
      const [heading, text] = describe(scene);
      setText(title, heading);
      setText(status, text);
      invitation.hidden = !room.mine || room.isQuickMatch || room.seats.length >= room.capacity;
      if (link.value !== inviteLink(room)) link.value = inviteLink(room);
      setText(terms, describeSettings(room));
      for (const part of [change, ...buttons]) part.draw(scene);
    },
  };
}

/** @param {Scene} scene */
function describe({ room }) {
  if (!room.mine) {
    const full = room.seats.length >= room.capacity ? "Every seat is taken. " : "";
    return ["You are watching", `${full}The race starts when the racers are ready.`];
  }
  if (room.seats.length < 2) return ["Waiting for a friend", "Send them this link."];
  return ["Ready to race?", nextRaceStatus(room) || "It starts when everyone is ready."];
}

function loopbackWarning() {
  return h(
    "p",
    { class: "warning" },
    h("strong", {}, "A friend cannot open this link: "),
    "it works on this computer only. Start the server with ",
    h("code", {}, "--listen 0.0.0.0:8080"),
    " and open this page by the machine’s network address.",
  );
}
