import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { ownToken } from "../../session/identity.js";
import { button, h, redrawKeepingFocus, setText } from "../../ui/dom.js";
import { switchField } from "../../ui/fields.js";
import { nameText } from "../../ui/player-name.js";
import { note, panel, playerLink } from "../../ui/records.js";

/** @import { Player } from "../../net/protocol.js" */

const PATH = "api/account/invitations";

/** Whether the player takes invitations, and whose they have blocked. */
export function invitations() {
  const { element: choice, box: allowed } = switchField(t("invite.allow"));
  allowed.disabled = true;
  const blocked = h("ul", { class: "blocked", "aria-label": t("invite.blocked") });
  const problem = h("p", { class: "problem", role: "alert" });
  let changes = Promise.resolve();

  /**
   * Makes a change, after any before it, and shows what the server then has.
   * @param {string} path
   * @param {{ method?: string, body?: object }} [request]
   */
  function change(path, request) {
    const token = ownToken();
    const own = changes.then(async () => {
      try {
        const answer = await api(path, { ...request, token });
        const settings = answer ?? (await api(PATH, { token }));
        if (changes === own) show(settings);
      } catch (error) {
        if (path === PATH && request) allowed.checked = !allowed.checked;
        setText(problem, /** @type {Error} */ (error).message);
      }
    });
    changes = own;
  }

  /** @param {{ allowed: boolean, blocked: Player[] }} settings */
  function show(settings) {
    Object.assign(allowed, { checked: settings.allowed, disabled: false });
    setText(problem, "");
    blocked.hidden = !settings.blocked.length;
    redrawKeepingFocus(blocked, ...settings.blocked.map(item));
  }

  /** @param {Player} player */
  function item(player) {
    const lift = () => change(`api/account/blocks/${player.id}`, { method: "DELETE" });
    const unblock = button(t("invite.unblock"), lift, "quiet");
    unblock.ariaLabel = t("invite.unblockName", { name: nameText(player) });
    return h("li", {}, playerLink(player), unblock);
  }

  allowed.addEventListener("change", () => {
    change(PATH, { method: "PUT", body: { allowed: allowed.checked } });
  });
  blocked.hidden = true;
  change(PATH);
  return panel(t("invite.title"), choice, note(t("invite.allowText")), blocked, problem);
}
