import { t } from "../../i18n/index.js";
import { download } from "../../lib/download.js";
import { api } from "../../net/api.js";
import { shelf } from "../../practice/shelf.js";
import { chosenName, ownToken } from "../../session/identity.js";
import { tell } from "../../ui/account-news.js";
import { button, h, setText } from "../../ui/dom.js";
import { form } from "../../ui/form.js";
import { onceButton, pause } from "../../ui/presses.js";
import { note, panel } from "../../ui/records.js";
import { knownName, nameField, passwordField } from "./fields.js";

/**
 * @import { Connection } from "../../session/connection.js"
 * @import { Player } from "../../net/protocol.js"
 * @import { Presence } from "../../session/presence.js"
 * @typedef {(connection: Connection, player: Player, presence: Presence) => HTMLElement} Panel
 */

/**
 * A name that the server gave cannot be reserved, so only a chosen one is filled in.
 * @type {Panel}
 */
export const addPassword = (_, { name }) =>
  panel(
    t("account.addPassword"),
    note(t("account.addPasswordText")),
    form(
      t("account.addPasswordSubmit"),
      [
        nameField(name === chosenName() ? name : ""),
        passwordField(t("account.password"), "new"),
        note(t("account.passwordAdvice")),
      ],
      async (body) => {
        await api("api/account", { method: "POST", body, token: ownToken() });
      },
      "primary",
    ),
  );

/** @type {Panel} */
export const signIn = (connection, player, presence) => {
  const warning = h("p", { class: "problem" });
  const leftBehind = t(player.kind === "tab" ? "account.leftBehind" : "account.leftBehindUnless");
  api(`api/players/${player.id}/races?limit=1`).then(
    ({ races }) => setText(warning, races.length ? leftBehind : ""),
    () => setText(warning, leftBehind),
  );
  const fields = [nameField(), passwordField(t("account.password"), "current"), warning];
  if (presence.seat) fields.push(note(t("account.signInCostsSeat")));
  return panel(
    t("account.signIn"),
    note(t("account.signInText")),
    form(t("account.signIn"), fields, async (body) => {
      const { token } = await api("api/sessions", { method: "POST", body });
      // The room would keep the seat, and the host's role, for a guest who cannot come back.
      presence.leave();
      connection.signIn(token);
    }),
  );
};

/** @type {Panel} */
export const changePassword = (_, player) => {
  const fields = [
    knownName(player.name),
    passwordField(t("account.currentPassword"), "current", "current"),
    passwordField(t("account.newPassword"), "new"),
    note(t("account.passwordAdvice")),
  ];
  return panel(
    t("account.changePassword"),
    form(t("account.changePassword"), fields, async (body) => {
      await api("api/account/password", { method: "PUT", body, token: ownToken() });
      return t("account.passwordChanged");
    }),
  );
};

/** @type {Panel} */
export const signOut = (connection, player, presence) =>
  panel(
    t("account.signOut"),
    note(t("account.signOutText")),
    form(
      t("account.signOut"),
      presence.seat ? [note(t("account.signOutCostsSeat"))] : [],
      async () => {
        presence.leave();
        await end(connection, "api/sessions/current");
        await shelf.forget(player.id, false);
      },
    ),
  );

/** @type {Panel} */
export const ownData = (connection, player) => {
  const dialog = deletionDialog(connection, player);
  return panel(
    t("account.data"),
    note(t("account.dataText")),
    form(t("account.download"), [], downloadData),
    button(t("account.delete"), () => {
      dialog.showModal();
      // Either may come up under the second tap of a double one.
      for (const answer of dialog.querySelectorAll("button")) pause(answer);
    }),
    dialog,
  );
};

/**
 * @param {Connection} connection
 * @param {Player} player
 */
function deletionDialog(connection, player) {
  const title = h("h2", { id: "deletion-title" }, t("account.deleteTitle"));
  const fields = connection.registered
    ? [knownName(player.name), passwordField(t("account.password"), "current")]
    : [];
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    h("p", {}, t("account.deleteText")),
    onceButton(t("account.keep"), () => dialog.close(), "primary"),
    form(t("account.deleteSubmit"), fields, async (body) => {
      const { registered } = connection;
      await end(connection, "api/account", body);
      tell(connection, "deleted");
      if (registered) await shelf.forget(player.id, true);
    }),
  );
  return dialog;
}

/**
 * Makes a request that ends this browser's sign-in.
 * @param {Connection} connection
 * @param {string} path
 * @param {object} [body]
 */
async function end(connection, path, body) {
  const token = ownToken();
  await api(path, { method: "DELETE", body, token });
  connection.signedOut(token);
}

async function downloadData() {
  download("tilerace.json", await api("api/account/export", { token: ownToken(), asFile: true }));
  return t("account.saving");
}
