import { t } from "../../../i18n/index.js";
import { h, setText } from "../../../ui/dom.js";

/**
 * Says through the countdown that ratings are at stake, or in a tournament that they are not.
 * @returns {import("../screen.js").Part}
 */
export function ratedMark() {
  const words = h("p");
  const element = h("div", { class: "overlay rated-mark" }, words);
  return {
    element,
    draw({ room, phase }) {
      element.toggleAttribute("hidden", phase !== "countdown" || !(room.rated || room.tournament));
      setText(words, room.rated ? t("stage.rated") : t("tournament.unrated"));
    },
  };
}
