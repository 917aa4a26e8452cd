import { adminLink } from "../../admin/link.js";
import { rich, t } from "../../i18n/index.js";
import { isSecondPlayer } from "../../session/identity.js";
import { h } from "../../ui/dom.js";
import { note, playerLink } from "../../ui/records.js";
import { siteLinks } from "../../ui/site-links.js";
import { invitations } from "./invitations.js";
import { addPassword, changePassword, ownData, signIn, signOut } from "./panels.js";
import { practice } from "./practice.js";

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, connection, presence, signal }) {
  document.title = t("page.title", { title: t("account.title") });
  /** @type {string | undefined} So that a reconnect does not wipe what is being typed. */
  let drawnFor;

  function draw() {
    const { registered, isAdmin, isNameLocked, status } = connection;
    const player = status === "refused" ? null : connection.player;
    const state = JSON.stringify([player, registered, isAdmin, isNameLocked]);
    if (state === drawnFor) return;
    const title = h("h1", { tabindex: "-1" }, t("account.title"));
    const header = h("header", {}, title);
    const panels = h("div", { class: "columns" });
    if (player) {
      const standing = registered ? "account.signedInAs" : "account.guestAs";
      header.append(note(...rich(standing, { name: playerLink(player) })));
      if (isNameLocked)
        header.append(note(t(registered ? "account.lockedSignIn" : "refusal.not_now.name_locked")));
      if (isSecondPlayer()) header.append(note(t("account.secondPlayer")));
      if (isAdmin) header.append(adminLink());
      const forGuest = player.kind === "tab" ? [signIn] : [addPassword, signIn];
      /** @type {import("./panels.js").Panel[]} */
      const shown = [
        ...(registered ? [changePassword, () => practice(signal), signOut] : forGuest),
        invitations,
        ownData,
      ];
      panels.append(...shown.map((panel) => panel(connection, player, presence)));
    } else {
      header.append(note(t("account.notLetIn")));
    }
    const hadFocus = root.contains(document.activeElement);
    root.replaceChildren(h("div", { class: "records account" }, header, panels, siteLinks()));
    if (hadFocus && drawnFor) title.focus();
    drawnFor = state;
  }

  connection.on("player", draw, signal);
  connection.on("status", (status) => status === "refused" && draw(), signal);
  draw();
}
