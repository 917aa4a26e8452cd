import { t } from "../../../i18n/index.js";
import { setText } from "../../../ui/dom.js";
import { onceButton } from "../../../ui/presses.js";
import { mayConfigure } from "../controls.js";

/**
 * Lets the host run the room without a seat, and take one again.
 * @param {import("../actions.js").Actions} actions
 * @returns {import("../screen.js").Part}
 */
export function hostOnlyButton(actions) {
  let isSeated = true;
  const toggle = () => actions.command({ type: "host_only", on: isSeated });
  const element = onceButton("", toggle, "quiet");
  element.classList.add("room-link");
  return {
    element,
    draw(scene) {
      const { mine, absentHost } = scene.room;
      isSeated = !!mine;
      element.hidden = !mayConfigure(scene) || absentHost !== null;
      setText(element, isSeated ? t("host.hostOnly") : t("host.raceToo"));
    },
  };
}
