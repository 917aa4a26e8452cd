/** Inviting a player: the inviter waits in a private room, to which the other is asked. */
import { t } from "../i18n/index.js";
import { isolatedName } from "../ui/player-name.js";
import { onceButton } from "../ui/presses.js";
import { prompts } from "../ui/prompts.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { ViewContext } from "../router.js" */

/** @type {Map<string, AbortController>} For each player whose answer is awaited. */
const awaited = new Map();

/**
 * @param {ViewContext} context
 * @param {Player} invitee
 * @param {() => string} size Of a new room. A host who has a seat free invites to that room.
 */
export function inviteButton(context, invitee, size) {
  return onceButton(t("invite.button"), () => invite(context, invitee, size()));
}

/**
 * @param {ViewContext} context
 * @param {Player} invitee
 * @param {string} size
 */
function invite(context, invitee, size) {
  const { presence, router, signal } = context;
  if (presence.room?.isHost && presence.room.hasOpenSeat) {
    send(context, invitee);
    router.go(`r/${presence.room.code}`);
    return;
  }
  const asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());
  presence.go({ type: "create", size });

  function follow() {
    const { room, isAway, refusal, destination, state } = presence;
    if (state.wish || (destination?.type === "create" && !refusal)) return;
    if (presence.isElsewhere) return;
    asking.abort();
    if (refusal) prompts.tell(refusal.message);
    if (!room || isAway) return;
    send(context, invitee);
    router.go(`r/${room.code}`);
  }
  presence.on("change", follow, asking.signal);
}

/**
 * @param {ViewContext} context
 * @param {Player} invitee
 */
function send({ connection, presence }, invitee) {
  awaited.get(invitee.id)?.abort();
  const waiting = new AbortController();
  awaited.set(invitee.id, waiting);
  const [name, code] = [isolatedName(invitee), presence.room?.code];
  const ref = connection.request({ type: "invite", player: invitee.id });

  connection.on(
    "message",
    (message) => {
      if (message.type === "error" && message.ref === ref) prompts.tell(message.message);
      if (message.type !== "invited" || message.player !== invitee.id) return;
      prompts.tell(t(message.declined ? "invite.declined" : "invite.sent", { name }));
    },
    waiting.signal,
  );
  presence.on(
    "change",
    () => {
      const { room } = presence;
      if (room?.code === code && !room?.seats.some(({ player }) => player.id === invitee.id))
        return;
      waiting.abort();
      prompts.remove("news");
    },
    waiting.signal,
  );
}
