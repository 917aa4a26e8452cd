/** A bar under the masthead that says what has become of the account. It covers nothing. */
import { t } from "../i18n/index.js";
import { appUrl } from "../lib/urls.js";
import { forgetToken, ownToken } from "../session/identity.js";
import { announce, button, h } from "./dom.js";

/** @import { Connection } from "../session/connection.js" */
/** @typedef {"signedOut" | "signedOutWhileAway" | "deleted" | "banned"} News */

/** @type {{ news: News, ending: AbortController } | null} */
let shown = null;

/**
 * Shows news until it is dismissed or out of date.
 * @param {Connection} connection
 * @param {News} news
 */
export function tell(connection, news) {
  // A deletion signs out too, and the two may be heard of in either order.
  if (shown?.news === "deleted" && news === "signedOut") return;
  shown?.ending.abort();
  const ending = new AbortController();
  const end = () => ending.abort();
  shown = { news, ending };

  const text =
    news === "banned"
      ? t("connection.refused", { reason: connection.refusal })
      : t(`account.news.${news}`);
  const bar = h(
    "section",
    { class: "account-news", "aria-label": t("notice.label") },
    h("p", {}, text),
  );
  if (news === "banned") {
    bar.append(button(t("account.signOut"), () => signOutBanned(connection)));
  } else {
    const signIn = h("a", { class: "button", href: appUrl("account") }, t("account.signIn"));
    signIn.addEventListener("click", () => setTimeout(end));
    bar.append(news === "deleted" ? "" : signIn, button(t("notice.dismiss"), end, "quiet"));
  }
  connection.on("online", ({ registered }) => registered && end(), ending.signal);
  connection.on("player", () => news === "banned" && end(), ending.signal);
  ending.signal.addEventListener("abort", () => {
    shown = null;
    bar.remove();
  });
  document.querySelector("main")?.before(bar);
  if (news === "deleted") scrollTo(0, 0);
  announce(text);
}

/**
 * The server takes no request from a banned token, so the browser only forgets it.
 * @param {Connection} connection
 */
function signOutBanned(connection) {
  forgetToken(ownToken());
  connection.restart();
  tell(connection, "signedOut");
}
