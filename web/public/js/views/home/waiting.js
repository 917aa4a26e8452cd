import { rich, t } from "../../i18n/index.js";
import { followRoute } from "../../session/follow.js";
import { button, h, redrawKeepingFocus } from "../../ui/dom.js";
import { formatSize } from "../../ui/format.js";
import { isolatedName, nameElement } from "../../ui/player-name.js";

/**
 * @typedef {{ size: string, player: import("../../net/protocol.js").Player | null }} Waiter
 * @typedef {{ online: number, waiting: Waiter[] }} Lobby
 */

const POLL_MS = 2000;

/**
 * A button for each size at which someone waits, or else how many are online.
 * @param {import("../../router.js").ViewContext} context
 * @param {HTMLElement} element
 */
export function whoWaits(context, element) {
  /**
   * @param {Waiter} waiter
   * @param {boolean} isOnly
   */
  function joinButton({ size, player }, isOnly) {
    const join = button("", () => context.presence.go({ type: "queue", size }));
    const who = player ?? { name: t("home.someone") };
    const values = { name: nameElement(who), size: formatSize(size) };
    const parts = rich(isOnly ? "home.waitsAt" : "home.waitsAtShort", values).filter(Boolean);
    join.append(...parts.map((part) => (typeof part === "string" ? h("span", {}, part) : part)));
    join.ariaLabel = t("home.joinWaiting", { ...values, name: isolatedName(who) });
    return join;
  }

  /** @param {Lobby} lobby */
  function show({ online, waiting }) {
    const firsts = waiting.filter(({ size }, index) => size !== waiting[index - 1]?.size);
    const words = online > 1 ? t("home.online", { count: online }) : t("home.nextToCome");
    const note = firsts.length ? "" : h("p", { class: "home-note" }, words);
    const buttons = firsts.map((waiter) => joinButton(waiter, firsts.length === 1));
    redrawKeepingFocus(element, ...buttons, note);
  }

  followRoute(context, { path: () => "api/lobby", everyMs: () => POLL_MS, show });
}
