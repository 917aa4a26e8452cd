import { t } from "../../../i18n/index.js";
import { h } from "../../../ui/dom.js";

/**
 * Says through the countdown that ratings are at stake.
 * @returns {import("../screen.js").Part}
 */
export function ratedMark() {
  const element = h("div", { class: "overlay rated-mark" }, h("p", {}, t("stage.rated")));
  return {
    element,
    draw({ room, phase }) {
      element.hidden = phase !== "countdown" || !room.rated;
    },
  };
}
