/** Only the server can tell whether a code is right, so a wrong one is carried back home. */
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
 * For the view that a typed code may have led to.
 * @param {import("../router.js").Router} router
 * @returns {(answer: { code: string, message: string } | "found") => void} Takes the server's
 *   answer, and goes back to the code box if that is the code's refusal.
 */
export function typedCodeWatch(router) {
  let text = onItsWay;
  onItsWay = null;
  return (answer) => {
    if (answer === "found") text = null;
    else if (text !== null && ["no_such_room", "not_found", "slow_down"].includes(answer.code)) {
      refused = { text, problem: answer.code === "slow_down" ? answer.message : t("code.wrong") };
      text = null;
      router.go("", { replace: true });
    }
  };
}

/**
 * If a typed code led to this room, goes back to the code box should the code be refused.
 * @param {import("../router.js").ViewContext} context
 */
export function returnIfRefused({ presence, router, signal }) {
  const hear = typedCodeWatch(router);
  function check() {
    const answer = presence.room ? "found" : presence.refusal;
    if (answer) hear(answer);
  }
  presence.on("change", check, signal);
}
