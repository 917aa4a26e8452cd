import { challengeButton } from "../../challenge/create.js";
import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { followRoute } from "../../session/follow.js";
import { ownToken } from "../../session/identity.js";
import { inviteButton } from "../../session/inviting.js";
import { h, setText } from "../../ui/dom.js";
import { onceButton } from "../../ui/presses.js";
import { preferredSize, sizePicker } from "../../ui/size-picker.js";

const REFRESH_MS = 10_000;

/**
 * What can be done about another person: Challenge, Invite while they are online, and Block.
 * @param {import("../../router.js").ViewContext} context
 * @param {import("../../net/protocol.js").Player} player
 */
export function approach(context, player) {
  let size = preferredSize();
  let isBlocked = false;
  const picker = sizePicker(size, (picked) => {
    size = picked;
  });
  const challenge = challengeButton(context, t("challenge.button"), () => size, player.id);
  const invite = inviteButton(context, player, () => size);
  const block = onceButton(t("invite.block"), toggleBlock, "quiet");
  const online = h("span", { class: "online", hidden: "" }, t("rivals.online"));
  const status = h("p", { class: "note", role: "status" });
  invite.hidden = true;

  async function toggleBlock() {
    const request = { method: isBlocked ? "DELETE" : "PUT", token: ownToken() };
    await api(`api/account/blocks/${player.id}`, request).then(refresh, (error) => {
      setText(status, error.message);
    });
  }

  /** @param {{ online: boolean, blocked: boolean }} presence */
  function show(presence) {
    isBlocked = presence.blocked;
    for (const part of [invite, online]) part.hidden = !presence.online;
    setText(block, t(isBlocked ? "invite.unblock" : "invite.block"));
    setText(status, isBlocked ? t("invite.isBlocked") : "");
  }

  const path = () => `api/players/${player.id}/presence`;
  const refresh = followRoute(context, { path, everyMs: () => REFRESH_MS, show });
  const actions = h("div", { class: "actions" }, picker.element, challenge, invite, online, block);
  return h("div", { class: "approach" }, actions, status);
}
