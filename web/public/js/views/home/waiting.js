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
  /** @type {Lobby} */
  let lobby = { online: 0, waiting: [] };
  /** @type {string | null} */
  let queued = null;

  /**
   * @param {Waiter} waiter
   * @param {boolean} isOnly
   */
  function joinButton(waiter, isOnly) {
    const [{ size }, who] = [waiter, nameOf(waiter)];
    const join = button("", () => context.presence.go({ type: "queue", size }));
    const values = { name: nameElement(who), size: formatSize(size) };
    const parts = rich(isOnly ? "home.waitsAt" : "home.waitsAtShort", values).filter(Boolean);
    join.append(...parts.map((part) => (typeof part === "string" ? h("span", {}, part) : part)));
    join.ariaLabel = t("home.joinWaiting", { ...values, name: isolatedName(who) });
    return join;
  }

  function draw() {
    const { online, waiting } = lobby;
    const firsts = waiting.filter(({ size }, index) => size !== waiting[index - 1]?.size);
    // Someone at the tab's own size who is not paired with it is standing by.
    const called = firsts.find(({ size }) => size === queued);
    const others = firsts.filter((waiter) => waiter !== called);
    const buttons = others.map((waiter) => joinButton(waiter, firsts.length === 1));
    const usual = online > 1 ? t("home.online", { count: online }) : t("home.nextToCome");
    const calling = called && t("home.calling", { name: isolatedName(nameOf(called)) });
    const words = calling ?? (buttons.length ? "" : usual);
    redrawKeepingFocus(element, words && h("p", { class: "home-note" }, words), ...buttons);
  }

  /** @param {Lobby} latest */
  function show(latest) {
    lobby = latest;
    draw();
  }

  function followQueue() {
    const { place } = context.presence.state;
    const size = place.tag === "queued" ? place.size : null;
    if (size === queued) return;
    queued = size;
    draw();
  }

  followRoute(context, { path: () => "api/lobby", everyMs: () => POLL_MS, show });
  context.presence.on("change", followQueue, context.signal);
  followQueue();
}

/** @param {Waiter} waiter */
function nameOf({ player }) {
  return player ?? { name: t("home.someone") };
}
