import { lostAccount } from "../session/identity.js";
import { h, setText } from "./dom.js";

/** @import { Connection, Status } from "../session/connection.js" */

/** @type {Partial<Record<Status, string>>} */
const MESSAGES = {
  reconnecting: "Reconnecting… You can keep playing.",
  restarting: "The server is restarting. Reconnecting…",
};

/**
 * @param {Connection} connection
 * @param {import("../session/presence.js").Presence} presence
 */
export function connectionBanner(connection, presence) {
  const banner = h("p", { class: "banner toast", role: "status" });
  const isBanned = () => connection.status === "refused" && connection.isBanned;

  function draw() {
    const { status, refusal } = connection;
    const reason = refusal && !isBanned() && `${refusal} You can still practise.`;
    setText(banner, reason || MESSAGES[status] || presence.holdUp);
  }

  /** @param {import("./account-news.js").News} news */
  function tell(news) {
    import("./account-news.js").then(
      (bar) => bar.tell(connection, news),
      () => {},
    );
  }

  connection.on("status", draw);
  presence.on("change", draw);
  connection.on("status", () => isBanned() && tell("banned"));
  connection.on("signedOut", () => tell("signedOut"));
  connection.on("player", () => lostAccount(connection.registered) && tell("signedOutWhileAway"));
  return banner;
}
