import { t } from "../i18n/index.js";
import { isolatedName } from "../ui/player-name.js";
import { prompts } from "../ui/prompts.js";
import { ownStore } from "./identity.js";

const SHOWN_MS = 60_000;

/**
 * Tells the player that an admin has set their name, since a member signs in with it. The news
 * comes again at each visit until it has been dismissed.
 * @param {import("./connection.js").Connection} connection
 */
export function tellOfLockedName(connection) {
  const key = "locked name";
  connection.on("player", (player) => {
    const { isNameLocked, registered } = connection;
    const told = `${player.id} ${player.name}`;
    if (!isNameLocked) ownStore().set("toldName", null);
    if (!isNameLocked || ownStore().text("toldName") === told) return prompts.remove(key);
    prompts.add({
      key,
      text: t(registered ? "account.renamedMember" : "account.renamedGuest", {
        name: isolatedName(player),
      }),
      lastsMs: SHOWN_MS,
      decline: { label: t("notice.dismiss"), act: () => ownStore().set("toldName", told) },
    });
  });
}
