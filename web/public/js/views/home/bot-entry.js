import { t } from "../../i18n/index.js";
import { button, h } from "../../ui/dom.js";
import { levelPicker } from "../../ui/level-picker.js";

const OFFER_AFTER_MS = 5000;

/**
 * "Race a bot" and its level. The button moves up for someone who has waited alone in the queue.
 * @param {import("../../router.js").ViewContext} context
 * @param {() => string} size
 * @param {HTMLElement} offerSlot
 * @param {() => void} onOffer
 */
export function botEntry({ connection, presence, signal }, size, offerSlot, onOffer) {
  const level = levelPicker();
  const race = button(t("home.raceBot"), () => {
    presence.go({ type: "create", size: size(), bot: Number(level.value) });
  });
  const element = h("div", { class: "home-pair" }, race, level);
  let picked = false;
  let latest = 0;
  let offerTimer = 0;
  let offered = false;

  async function suggest() {
    const turn = ++latest;
    const suggested = await import("./suggestion.js").then(
      ({ levelFor }) => levelFor(size(), connection.player?.id, signal),
      () => 1,
    );
    if (turn === latest && !picked) level.value = `${suggested}`;
  }

  function offer() {
    offered = true;
    onOffer();
  }

  level.addEventListener("change", () => {
    picked = true;
  });
  connection.on("online", suggest, signal);
  signal.addEventListener("abort", () => clearTimeout(offerTimer));
  if (connection.player) suggest();

  return {
    element,
    suggest,
    /**
     * @param {boolean} waiting Whether the tab holds a place in the queue.
     * @param {boolean} busy
     * @returns {boolean} Whether the bot is on offer.
     */
    draw(waiting, busy) {
      if (waiting) offerTimer ||= setTimeout(offer, OFFER_AFTER_MS);
      else {
        clearTimeout(offerTimer);
        offerTimer = 0;
        offered = false;
      }
      race.disabled = busy;
      race.classList.toggle("primary", offered);
      if (offered && race.parentNode !== offerSlot) offerSlot.append(race);
      if (!offered && race.parentNode !== element) element.prepend(race);
      return offered;
    },
  };
}
