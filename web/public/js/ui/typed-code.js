/** Only entering a room tells whether its code is right, so a wrong one is carried back home. */
import { t } from "../i18n/index.js";

/** @type {string | null} */
let onItsWay = null;
/** @type {{ text: string, problem: string } | null} */
let refused = null;

/** @param {string} text As it was typed. */
export function noteTyped(text) {
  onItsWay = text;
}

/** The text that was just refused and the reason, given once. */
export function takeRefused() {
  const taken = refused;
  refused = null;
  return taken;
}

/**
 * If a typed code led to this view, goes back to the code box should the code be refused.
 * @param {import("../router.js").ViewContext} context
 */
export function returnIfRefused({ presence, router, signal }) {
  let text = onItsWay;
  onItsWay = null;
  function check() {
    const { room, refusal } = presence;
    if (room) text = null;
    if (text === null || !refusal || !["no_such_room", "slow_down"].includes(refusal.code)) return;
    refused = { text, problem: refusal.code === "slow_down" ? refusal.message : t("code.wrong") };
    text = null;
    router.go("", { replace: true });
  }
  presence.on("change", check, signal);
}
