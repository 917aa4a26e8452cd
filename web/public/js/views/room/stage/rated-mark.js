import { h } from "../../../ui/dom.js";

/**
 * Says through the countdown that ratings are at stake.
 * @returns {import("../screen.js").Part}
 */
export function ratedMark() {
  const element = h("div", { class: "overlay rated-mark" }, h("p", {}, "Rated"));
  return {
    element,
    draw({ room, phase }) {
      element.hidden = phase !== "countdown" || !room.rated;
    },
  };
}
