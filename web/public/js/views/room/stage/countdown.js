import { h } from "../../../ui/dom.js";
import { secondsUntil } from "../wording.js";

/**
 * The seconds to the deal, on a tile over the blank board.
 * @returns {import("../screen.js").Part}
 */
export function countdown() {
  const element = h("div", { class: "overlay countdown", "aria-hidden": "true" });
  let shown = "";
  return {
    element,
    draw({ room, phase, now }) {
      element.toggleAttribute("hidden", phase !== "countdown");
      const digit = element.hidden ? "" : `${secondsUntil(room.endsAt, now)}`;
      if (digit === shown) return;
      shown = digit;
      // A new element for each digit starts its animation afresh.
      element.replaceChildren(h("span", { translate: "no" }, digit));
    },
  };
}
