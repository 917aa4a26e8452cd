import { h, setText } from "./dom.js";

/** @import { Connection, Status } from "../net/connection.js" */

/** @type {Partial<Record<Status, string>>} */
const MESSAGES = {
  reconnecting: "Reconnecting… You can keep playing.",
  restarting: "The server is restarting. Reconnecting…",
};

/** @param {Connection} connection */
export function connectionBanner(connection) {
  const banner = h("p", { class: "banner", role: "status" });
  connection.on("status", (status) => {
    setText(banner, status === "refused" ? connection.refusal : (MESSAGES[status] ?? ""));
  });
  return banner;
}
