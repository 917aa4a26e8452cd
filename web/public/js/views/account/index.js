import { isSecondPlayer } from "../../session/identity.js";
import { h } from "../../ui/dom.js";
import { note, playerLink } from "../../ui/records.js";
import { addPassword, changePassword, ownData, signIn, signOut } from "./panels.js";

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, connection, presence, signal }) {
  document.title = "Account · Tilerace";
  /** @type {string | undefined} So that a reconnect does not wipe what is being typed. */
  let drawnFor;

  function draw() {
    const { registered, status } = connection;
    const player = status === "refused" ? null : connection.player;
    const state = JSON.stringify([player, registered]);
    if (state === drawnFor) return;
    const title = h("h1", { tabindex: "-1" }, "Account");
    const header = h("header", {}, title);
    const panels = h("div", { class: "columns" });
    if (player) {
      const standing = registered ? "You are signed in as " : "You are playing as the guest ";
      header.append(note(standing, playerLink(player), "."));
      if (isSecondPlayer()) header.append(note("This second player lives in this tab alone."));
      const forGuest = player.kind === "tab" ? [signIn] : [addPassword, signIn];
      const shown = [...(registered ? [changePassword, signOut] : forGuest), ownData];
      panels.append(...shown.map((panel) => panel(connection, player, presence)));
    } else {
      header.append(note("Your account shows here once the server has let you in."));
    }
    const hadFocus = root.contains(document.activeElement);
    root.replaceChildren(h("div", { class: "records account" }, header, panels));
    if (hadFocus && drawnFor) title.focus();
    drawnFor = state;
  }

  connection.on("player", draw, signal);
  connection.on("status", (status) => status === "refused" && draw(), signal);
  draw();
}
