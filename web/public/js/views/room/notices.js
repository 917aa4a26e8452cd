import { h, setText } from "../../ui/dom.js";
import { isHost } from "./controls.js";

const SHOWN_MS = 8000;

/**
 * Passing news for this player alone: a new role, a seat won or lost, an order refused.
 * @param {import("../../router.js").ViewContext} context
 */
export function notices({ connection, presence, signal }) {
  const element = h("p", { class: "room-notice toast", role: "status" });
  let timer = 0;
  let ref = 0;
  /** @type {"host" | "racer" | "waiting" | "removed" | "spectator" | null} */
  let role = null;

  /** @param {string} text */
  function say(text) {
    setText(element, text);
    clearTimeout(timer);
    timer = setTimeout(() => setText(element, ""), SHOWN_MS);
  }

  function followRole() {
    const { room, awaitsSeat, removed } = presence;
    if (!room) return;
    const before = role;
    if (room.mine) role = isHost(room) ? "host" : "racer";
    else if (removed) role = "removed";
    else role = awaitsSeat ? "waiting" : "spectator";
    if (role === before) return;
    if (role === "host" && before) say("You are now the host of this room.");
    else if (role === "racer" && before === "waiting") say("You have a seat for the next race.");
    else if (role === "removed") say("The host has removed you. You can still watch.");
    else if (role === "waiting" && room.goAt !== null && !room.isQuickMatch) {
      say("You will get a seat when one is free.");
    }
  }

  presence.on("change", followRole, signal);
  connection.on(
    "message",
    (message) => {
      if (message.type === "error" && message.ref === ref) say(message.message);
    },
    signal,
  );
  followRole();

  return {
    element,
    draw() {},
    /** @param {import("../../net/protocol.js").ClientMessage} message */
    command(message) {
      ref = connection.request(message);
    },
  };
}
