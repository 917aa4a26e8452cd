import { t } from "../../i18n/index.js";
import { countUpTo } from "../../replay/timeline.js";
import { button, h, setText } from "../../ui/dom.js";
import { nameText } from "../../ui/player-name.js";

/** Marks closer than one such part of the timeline are drawn as one. */
const SLOTS = 200;

/**
 * One racer's moves that led away from the goal: marks along the scrubber, and a way through them.
 * @param {import("./screen.js").Controls} controls
 */
export function awayMarks({ playhead, changed }) {
  const { timeline } = playhead;
  let racer = 0;
  /** @type {number[]} The racer's move count just after each such move. */
  let counts = [];

  const made = () => timeline.count(playhead.moment, racer);
  const previous = stepper(
    t("analysis.previous"),
    t("analysis.previousAway"),
    () => counts[countUpTo(counts, made() - 1) - 1],
  );
  const next = stepper(
    t("analysis.next"),
    t("analysis.nextAway"),
    () => counts[countUpTo(counts, made())],
  );
  const strip = h("div", { class: "away-strip", "aria-hidden": "true" });
  const caption = h("p");
  const row = h("div", { class: "away-steps" }, previous.element, caption, next.element);
  const element = h("div", { class: "away" }, row, strip);

  /**
   * @param {string} label
   * @param {string} spokenLabel
   * @param {() => number | undefined} target
   */
  function stepper(label, spokenLabel, target) {
    const element = button(label, go, "quiet");
    element.ariaLabel = spokenLabel;
    function go() {
      const count = target();
      if (count !== undefined) playhead.seekMove(racer, count);
      changed();
    }
    // Not `disabled`, which would drop the focus at the last mark.
    return { element, draw: () => element.setAttribute("aria-disabled", `${!target()}`) };
  }

  return {
    element,
    /**
     * @param {number} index Of the timeline's `racers`.
     * @param {number[]} away
     */
    show(index, away) {
      racer = index;
      counts = away.map((move) => move + 1);
      const { at } = timeline.racers[racer].standing;
      const slots = away.map((move) => Math.round((SLOTS * at[move]) / (timeline.end.ms || 1)));
      const marks = [...new Set(slots)].map((slot) => {
        const mark = h("span");
        mark.style.left = `${(100 * slot) / SLOTS}%`;
        return mark;
      });
      strip.replaceChildren(...marks);
    },
    draw() {
      row.toggleAttribute("hidden", !counts.length);
      if (row.hidden) return;
      const index = playhead.playing ? -1 : counts.indexOf(made());
      const name = nameText(timeline.racers[racer].standing.player);
      const total = counts.length;
      const text =
        index < 0
          ? t("analysis.awayTotal", { count: total, name })
          : t("analysis.awayMove", { move: counts[index], index: index + 1, total });
      caption.ariaLive = playhead.playing ? "off" : "polite";
      setText(caption, `▲ ${text}`);
      previous.draw();
      next.draw();
    },
  };
}
