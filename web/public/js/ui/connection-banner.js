import { h, setText } from "./dom.js";

/** @import { Connection, Status } from "../session/connection.js" */

/** @type {Partial<Record<Status, string>>} */
const MESSAGES = {
  reconnecting: "Reconnecting… You can keep playing.",
  restarting: "The server is restarting. Reconnecting…",
};

const SIGNED_OUT = "You have been signed out, and are now a new guest.";
const SIGNED_OUT_SHOWN_MS = 8000;

/**
 * @param {Connection} connection
 * @param {import("../session/presence.js").Presence} presence
 */
export function connectionBanner(connection, presence) {
  const banner = h("p", { class: "banner toast", role: "status" });
  let news = "";
  let newsTimer = 0;

  function draw() {
    const { status, refusal } = connection;
    const reason = refusal && `${refusal} You can still practise.`;
    setText(banner, reason || MESSAGES[status] || presence.holdUp || news);
  }

  /** @param {string} text */
  function tell(text) {
    news = text;
    draw();
  }

  connection.on("status", draw);
  presence.on("change", draw);
  connection.on("signedOut", () => {
    tell(SIGNED_OUT);
    clearTimeout(newsTimer);
    newsTimer = setTimeout(() => tell(""), SIGNED_OUT_SHOWN_MS);
  });
  return banner;
}
