import { t } from "../../../i18n/index.js";
import { h } from "../../../ui/dom.js";
import { formatPlace } from "../../../ui/format.js";
import { nameElement } from "../../../ui/player-name.js";
import { colourBySeat, RacerMark } from "../../../ui/racer-mark.js";
import { latestResult } from "./wording.js";

const STEPS = 3;

/**
 * The first three of a series that has ended.
 * @returns {import("../screen.js").Part}
 */
export function podium() {
  const element = h("ol", { class: "podium", "aria-label": t("result.podium") });
  let drawn = "";
  return {
    element,
    draw(scene) {
      const top = ((latestResult(scene) && scene.room.podium) || []).slice(0, STEPS);
      element.hidden = !top.length;
      const content = JSON.stringify(top);
      if (content === drawn) return;
      drawn = content;
      element.replaceChildren(
        ...top.map((one) => podiumStep({ ...one, score: t("result.wins", { count: one.wins }) })),
      );
    },
  };
}

/**
 * @param {{ seat: number, player: import("../../../net/protocol.js").Player, place: number, score: string }} entry
 */
export function podiumStep({ seat, player, place, score }) {
  const element = h(
    "li",
    { "data-place": `${place}` },
    new RacerMark(seat).element,
    nameElement(player),
    h("p", {}, h("b", {}, formatPlace(place)), " ", h("span", {}, score)),
  );
  colourBySeat(element, seat);
  return element;
}
