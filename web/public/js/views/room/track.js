import { FULL_PROGRESS } from "../../rules/progress.js";
import { h, setText } from "../../ui/dom.js";

/** With more racers than this, lanes are too thin for names. */
const MOST_NAMED_LANES = 3;

/**
 * A lane for each racer, with a tile that runs to the finish line.
 * @returns {import("./screen.js").Part}
 */
export function track() {
  const element = h("div", { class: "track" });
  /** @type {ReturnType<typeof lane>[]} */
  let lanes = [];

  return {
    element,
    draw({ room: { seats, mine }, racer }) {
      if (lanes.length !== seats.length) {
        lanes = seats.map(lane);
        element.replaceChildren(...lanes.map((lane) => lane.element));
        element.classList.toggle("crowded", seats.length > MOST_NAMED_LANES);
      }
      const ordered = mine ? [mine, ...seats.filter((seat) => seat !== mine)] : seats;
      for (const [index, seat] of ordered.entries()) {
        lanes[index].draw(seat === mine ? "You" : seat.player.name, seat.progress, seat === mine);
        lanes[index].element.classList.toggle("live-rival", racer.isRacing && seat !== mine);
      }
    },
  };
}

function lane() {
  const name = h("bdi");
  const figure = h("span");
  const rail = h("div", { class: "lane-rail" }, h("div", { class: "lane-run" }));
  const element = h("div", { class: "lane" }, h("p", {}, name, figure), rail);
  return {
    element,
    /**
     * @param {string} label
     * @param {number} progress
     * @param {boolean} isOwn
     */
    draw(label, progress, isOwn) {
      const percent = `${Math.floor((100 * progress) / FULL_PROGRESS)}%`;
      setText(name, label);
      setText(figure, percent);
      element.classList.toggle("own-lane", isOwn);
      rail.style.setProperty("--progress", percent);
    },
  };
}
