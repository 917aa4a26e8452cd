/** What can be done with a solve that has its moves, wherever it is shown. */
import { t } from "../i18n/index.js";
import { appUrl, shareUrl } from "../lib/urls.js";
import { ghostPath, replayPath } from "../practice/replay-link.js";
import { canBeRaced } from "../practice/solve.js";
import { copyButton } from "./copy-button.js";
import { h } from "./dom.js";

/** @import { PlayedBoard } from "../practice/solve.js" */

/** @param {PlayedBoard[]} boards */
export function raceGhostLink(boards) {
  if (!canBeRaced(boards)) return "";
  return h("a", { class: "button plain", href: appUrl(ghostPath(boards)) }, t("bot.raceGhost"));
}

/** @param {PlayedBoard[]} boards */
export function copyLinkButton(boards) {
  return copyButton(t("share.copyLink"), () => shareUrl(replayPath(boards)), "plain");
}
