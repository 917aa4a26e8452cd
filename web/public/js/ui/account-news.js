/** A bar under the masthead that says what has become of the account. It covers nothing. */
import { loadStylesheet } from "../lib/stylesheet.js";
import { appUrl } from "../lib/urls.js";
import { forgetToken, ownToken } from "../session/identity.js";
import { announce, button, h } from "./dom.js";

/** @import { Connection } from "../session/connection.js" */
/** @typedef {"signedOut" | "signedOutWhileAway" | "deleted" | "banned"} News */

await loadStylesheet("account-news");

const TEXTS = {
  signedOut: "You have been signed out, and are now a new guest.",
  signedOutWhileAway: "This browser was signed out while you were away. You are now a new guest.",
  deleted: "Your account has been deleted. You are now a new guest.",
};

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

  const text = news === "banned" ? `${connection.refusal} You can still practise.` : TEXTS[news];
  const bar = h("section", { class: "account-news", "aria-label": "Notice" }, h("p", {}, text));
  if (news === "banned") {
    bar.append(button("Sign out", () => signOutBanned(connection)));
  } else {
    const signIn = h("a", { class: "button", href: appUrl("account") }, "Sign in");
    signIn.addEventListener("click", () => setTimeout(end));
    bar.append(news === "deleted" ? "" : signIn, button("Dismiss", end, "quiet"));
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
