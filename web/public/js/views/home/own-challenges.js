import { summaryText, wantsAttention } from "../../challenge/wording.js";
import { t } from "../../i18n/index.js";
import { followRoute } from "../../session/follow.js";
import { h, redrawKeepingFocus } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { link } from "../../ui/records.js";
import { homePanel } from "./ways.js";

/** @import { OwnChallenge } from "../../challenge/types.js" */

const REFRESH_MS = 60_000;
const SHOWN = 5;

/**
 * The player's open challenges. It is hidden while there are none.
 * @param {import("../../router.js").ViewContext} context
 */
export function ownChallenges(context) {
  const { connection, signal } = context;
  const list = h("ul", { class: "home-list" });
  const panel = homePanel(t("challenge.list"), "", list);
  panel.hidden = true;

  /** @param {OwnChallenge} challenge */
  function item(challenge) {
    const { id, size, attempts, time_ms } = challenge;
    const facts = [formatSize(size), t("challenge.attempts", { count: attempts })];
    if (time_ms !== null) facts.push(t("challenge.ownTime", { time: formatTime(time_ms) }));
    const title = link(`c/${id}`, summaryText(challenge, connection.player?.id));
    return h(
      "li",
      {},
      h("div", {}, title, h("p", { class: "home-note" }, facts.join(" · "))),
      wantsAttention(challenge) ? h("b", { class: "badge" }, t("challenge.new")) : "",
    );
  }

  /** @param {{ challenges: OwnChallenge[] }} answer */
  function show({ challenges }) {
    panel.hidden = !challenges.length;
    const shown = challenges.filter((one, index) => index < SHOWN || wantsAttention(one));
    redrawKeepingFocus(list, ...shown.map(item));
  }

  const path = () => "api/challenges";
  const refresh = followRoute(context, { path, everyMs: () => REFRESH_MS, show });
  connection.on("message", ({ type }) => type === "challenge" && refresh(), signal);
  return panel;
}
