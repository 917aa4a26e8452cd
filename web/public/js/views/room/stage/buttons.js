/** The buttons beside the hud's heading. */
import { t } from "../../../i18n/index.js";
import { button } from "../../../ui/dom.js";
import { confirmButton, onceButton } from "../../../ui/presses.js";
import { shownIf } from "../controls.js";
import { ownStanding } from "../result/wording.js";

/** @import { Part, Scene } from "../screen.js" */

/**
 * Giving up takes two presses, because the button is within reach of a racing hand.
 * @param {import("../actions.js").Actions} actions
 * @returns {Part[]}
 */
export function hudButtons(actions) {
  const resign = confirmButton(t("stage.resign"), t("stage.resignSure"), actions.resign);
  const claim = confirmButton(
    t("stage.takeWin"),
    t("stage.takeWinSure"),
    actions.resign,
    "primary",
  );
  const result = button(t("result.label"), () => actions.show("result"), "quiet");
  result.classList.add("room-link");
  const cancel = onceButton(t("common.cancel"), actions.leave, "quiet");
  return [
    shownIf(
      cancel,
      ({ room, phase }) => room.kind === "solo" && !!room.mine && phase === "countdown",
    ),
    shownIf(resign, (scene) => isSolving(scene) && !scene.room.isLastIn),
    shownIf(claim, (scene) => isSolving(scene) && scene.room.isLastIn),
    shownIf(result, (scene) => !!ownStanding(scene) && !scene.room.challenge),
  ];
}

/** @param {Scene} scene */
function isSolving({ racer }) {
  return racer.isRacing && !racer.attempt?.solved;
}
