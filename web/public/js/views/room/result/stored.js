/** The result of a race whose room closed while its player was away. */
import { t } from "../../../i18n/index.js";
import { appUrl } from "../../../lib/urls.js";
import { api } from "../../../net/api.js";
import { QUEUE_SIZES } from "../../../net/protocol.js";
import { sceneAtEnd } from "../../../replay/stored-race.js";
import { ownToken } from "../../../session/identity.js";
import { h } from "../../../ui/dom.js";
import { onceButton } from "../../../ui/presses.js";
import { resultScreen } from "./index.js";

/** @import { StoredRace } from "../../../replay/stored-race.js" */

/**
 * The player's last race in a room, or null. A stored race does not name its room, so one whose
 * result was never seen is found by its deal: the first on that board, since ghosts' races share it.
 * @param {string} playerId
 * @param {import("../../../session/types.js").Seat} seat
 * @param {AbortSignal} signal
 */
export async function findRace(playerId, { race, deal }, signal) {
  const path = `api/players/${playerId}/races?limit=50`;
  /** @type {{ races: StoredRace[] } | null} */
  const page = await api(path, { token: ownToken(), signal }).catch(() => null);
  return (
    page?.races.filter(({ id, board }) => (race ? id === race : board === deal)).at(-1) ?? null
  );
}

/**
 * @param {StoredRace} race Without its moves.
 * @param {import("../../../router.js").ViewContext} context
 */
export function storedResult(race, { connection, presence, signal }) {
  const { id, size } = race;
  const type = QUEUE_SIZES.includes(size) ? "queue" : "create";
  const again = onceButton(t("result.newRace"), () => presence.go({ type, size }), "primary");
  const replay = h(
    "a",
    { class: "button quiet room-link", href: appUrl(`races/${id}`) },
    t("result.replay"),
  );
  const element = h(
    "footer",
    { class: "next-step" },
    h("p", { class: "next-status" }, t("result.roomClosed")),
    h("div", { class: "actions" }, again),
    h("div", { class: "room-links" }, replay),
  );
  const screen = resultScreen(signal, [{ element, draw() {} }]);
  screen.draw(sceneAtEnd(race, connection.player?.id));
  return h("div", { class: "room" }, screen.element);
}
