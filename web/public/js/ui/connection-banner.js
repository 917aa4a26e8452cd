import { t } from "../i18n/index.js";
import { lostAccount } from "../session/identity.js";
import { h, setText } from "./dom.js";
import { offlineWords } from "./offline-words.js";

/** @import { Connection } from "../session/connection.js" */

/**
 * @param {Connection} connection
 * @param {import("../session/presence.js").Presence} presence
 */
export function connectionBanner(connection, presence) {
  const banner = h("p", { class: "banner toast", role: "status" });
  const isBanned = () => connection.status === "refused" && connection.isBanned;

  function draw() {
    const { refusal } = connection;
    const reason = refusal && !isBanned() && t("connection.refused", { reason: refusal });
    const trouble = offlineWords(connection, presence) || presence.state.holdUp?.reason;
    setText(banner, reason || trouble || "");
  }

  /** @param {import("./account-news.js").News} news */
  function tell(news) {
    import("./account-news.js").then(
      (bar) => bar.tell(connection, news),
      () => {},
    );
  }

  connection.on("status", draw);
  connection.on("silence", draw);
  presence.on("change", draw);
  connection.on("status", () => isBanned() && tell("banned"));
  connection.on("signedOut", () => tell("signedOut"));
  connection.on("player", () => lostAccount(connection.registered) && tell("signedOutWhileAway"));
  return banner;
}
