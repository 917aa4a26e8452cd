import { leaveGuard } from "../race/leave-guard.js";
import { rematchOf } from "../race/rematch.js";
import { signalRaces } from "../race/signals.js";
import { connectionBanner } from "../ui/connection-banner.js";
import { otherTabDialog } from "../ui/other-tab-dialog.js";
import { prompts } from "../ui/prompts.js";
import { seatBar } from "../ui/seat-bar.js";
import { siteNotice } from "../ui/site-notice.js";
import { hearCallers } from "./callers.js";
import { keepSeat } from "./keeper.js";
import { tellOfLockedName } from "./locked-name.js";
import { Standby } from "./standby.js";
import { isInRace } from "./state.js";

/** @typedef {import("../router.js").Services & { router: import("../router.js").Router }} Session */

/**
 * Starts all that follows the session on every page.
 * @param {Session} session
 */
export function attend(session) {
  const { connection, presence } = session;
  presence.on("change", () => {
    connection.setUrgent(isInRace(presence.seat) || !!presence.state.order);
  });
  /** @type {string | undefined} */
  let playerId;
  connection.on("online", ({ player }) => {
    // The loss of a seat is no news to someone who is now another player.
    const hasLoss = "loss" in presence.state.place && !presence.state.offer;
    if (hasLoss && playerId && playerId !== player.id) presence.choose({ type: "dismissNews" });
    playerId = player.id;
  });
  keepSeat(session);
  // Started here so that a rematch which outlasted a reload is sent from any page.
  rematchOf(session);
  signalRaces(presence);
  const guard = leaveGuard(presence);
  document.querySelector(".masthead")?.before(prompts.mount());
  hearCallers(session);
  tellOfLockedName(connection);
  document
    .querySelector("main")
    ?.before(siteNotice(session), seatBar(session, new Standby(session), guard.askToLeave));
  document.body.append(connectionBanner(connection, presence), otherTabDialog(presence));
}
