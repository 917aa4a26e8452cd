import { t } from "../../../i18n/index.js";
import { h } from "../../../ui/dom.js";
import { levelPicker } from "../../../ui/level-picker.js";
import { onceButton } from "../../../ui/presses.js";

/** @param {import("../screen.js").Scene} scene */
export function mayAddBot({ room }) {
  return room.isHost && room.hasOpenSeat;
}

/**
 * The host's way to fill a free seat.
 * @param {import("../actions.js").Actions} actions
 * @returns {import("../screen.js").Part}
 */
export function addBot(actions) {
  const level = levelPicker();
  const add = onceButton(t("host.addBot"), () => {
    actions.command({ type: "add_bot", level: Number(level.value) });
  });
  const element = h("div", { class: "add-bot" }, level, add);
  return {
    element,
    draw(scene) {
      element.hidden = !mayAddBot(scene);
    },
  };
}
