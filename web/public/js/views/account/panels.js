import { api } from "../../net/api.js";
import { chosenName, ownToken } from "../../session/identity.js";
import { tell } from "../../ui/account-news.js";
import { button, h, setText } from "../../ui/dom.js";
import { onceButton, pause } from "../../ui/presses.js";
import { note, panel } from "../../ui/records.js";
import { form, knownName, nameField, passwordField } from "./form.js";

/**
 * @import { Connection } from "../../session/connection.js"
 * @import { Player } from "../../net/protocol.js"
 * @import { Presence } from "../../session/presence.js"
 * @typedef {(connection: Connection, player: Player, presence: Presence) => HTMLElement} Panel
 */

const PASSWORD_ADVICE =
  "Use 8 characters or more. There is no email, so only this server's operator can replace a lost password.";
/** Long enough for the browser to have started saving. */
const DOWNLOAD_KEPT_MS = 60_000;

/**
 * A name that the server gave cannot be reserved, so only a chosen one is filled in.
 * @type {Panel}
 */
export const addPassword = (_, { name }) =>
  panel(
    "Add a password",
    note("Choose a name that only you can use, keep your races, and sign in on other devices."),
    form(
      "Add password",
      [
        nameField(name === chosenName() ? name : ""),
        passwordField("Password", "new"),
        note(PASSWORD_ADVICE),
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
  const cure = player.kind === "tab" ? "" : " To keep them, add a password instead.";
  const leftBehind = `Signing in leaves this guest's races behind for good.${cure}`;
  api(`api/players/${player.id}/races?limit=1`).then(
    ({ races }) => setText(warning, races.length ? leftBehind : ""),
    () => setText(warning, leftBehind),
  );
  const fields = [nameField(), passwordField("Password", "current"), warning];
  if (presence.seat) fields.push(note("Signing in gives up this guest’s seat."));
  return panel(
    "Sign in",
    note("For a name that already has a password."),
    form("Sign in", fields, async (body) => {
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
    passwordField("Current password", "current", "current"),
    passwordField("New password", "new"),
    note(PASSWORD_ADVICE),
  ];
  return panel(
    "Change password",
    form("Change password", fields, async (body) => {
      await api("api/account/password", { method: "PUT", body, token: ownToken() });
      return "Your password is changed, and your other devices are signed out.";
    }),
  );
};

/** @type {Panel} */
export const signOut = (connection, _, presence) =>
  panel(
    "Sign out",
    note("This browser becomes a new guest. Your other devices stay signed in."),
    form("Sign out", presence.seat ? [note("Signing out gives up your seat.")] : [], () => {
      presence.leave();
      return end(connection, "api/sessions/current");
    }),
  );

/** @type {Panel} */
export const ownData = (connection, player) => {
  const dialog = deletionDialog(connection, player);
  return panel(
    "Your data",
    note("One JSON file holds your profile, and every race with its moves."),
    form("Download my data", [], download),
    button("Delete my account…", () => {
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
  const title = h("h2", { id: "deletion-title" }, "Delete your account?");
  const fields = connection.registered
    ? [knownName(player.name), passwordField("Password", "current")]
    : [];
  const dialog = h(
    "dialog",
    { class: "dialog", "aria-labelledby": title.id },
    title,
    h(
      "p",
      {},
      "Your name, ratings and bests go for good. Your rivals keep their races, where your moves stay without your name.",
    ),
    onceButton("Keep my account", () => dialog.close(), "primary"),
    form("Delete for good", fields, async (body) => {
      await end(connection, "api/account", body);
      tell(connection, "deleted");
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

async function download() {
  const file = await api("api/account/export", { token: ownToken(), asFile: true });
  const href = URL.createObjectURL(file);
  h("a", { href, download: "tilerace.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
  return "Your browser is saving tilerace.json.";
}
