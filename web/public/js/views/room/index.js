import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { raceScreen } from "./screen.js";

/** @import { Presence } from "../../session/presence.js" */

/**
 * Gets the tab into the room that the address names, and shows the race or why there is none.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, params, presence, router, signal } = context;
  const code = (params.code ?? "").toUpperCase();
  const screen = raceScreen(context);
  const entering = h("p", { class: "entering" }, "Entering the room…");
  let handedOn = false;

  /** @param {string} path Of the view that shows where the tab now is. */
  function handOn(path) {
    handedOn = true;
    router.go(path, { replace: true });
  }

  function update() {
    const { destination, room } = presence;
    if (handedOn) return;
    if (destination?.type === "queue") handOn("");
    else if (room && (room.code !== code || (room.mine && params.watch))) handOn(`r/${room.code}`);
    else {
      const content = room ? screen : (explain(presence) ?? entering);
      if (root.firstChild !== content) root.replaceChildren(content);
    }
  }

  const alreadyPlaced = presence.room?.code === code || presence.destination?.type === "queue";
  if (!alreadyPlaced) presence.go({ type: params.watch ? "watch" : "join", room: code });
  presence.on("change", update, signal);
  signal.addEventListener("abort", () => {
    if (!handedOn) presence.leave();
  });
  update();
}

/** @param {Presence} presence */
function explain(presence) {
  if (!presence.refusal || presence.isElsewhere) return null;
  if (presence.refusal.code === "no_such_room") {
    return notice("Room not found", "This room has closed, or its link is mistyped.");
  }
  const retry = button("Try again", () => presence.refresh(), "primary");
  return notice("Could not enter the room", presence.refusal.message, retry);
}
