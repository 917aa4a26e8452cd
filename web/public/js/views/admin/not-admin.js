import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";

/**
 * What `/admin` shows to anyone else: the way to become one.
 * @param {import("../../session/connection.js").Connection} connection
 */
export function notAdmin({ player, registered, status, refusal }) {
  if (status === "refused") return notice(t("admin.only"), refusal);
  if (!player) return h("p", { class: "loading", role: "status" }, t("common.loading"));
  if (!registered) {
    const signIn = h(
      "a",
      { class: "button primary", href: appUrl("account") },
      t("account.signIn"),
    );
    return notice(t("admin.only"), t("admin.forGuest"), signIn);
  }
  const page = notice(t("admin.only"), t("admin.forMember"));
  // The id needs no quoting in a shell, as a name might.
  const command = `tilerace admin promote ${player.id}`;
  page.lastElementChild?.before(h("code", { class: "admin-command", translate: "no" }, command));
  return page;
}
