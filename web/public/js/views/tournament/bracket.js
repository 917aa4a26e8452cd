import { t } from "../../i18n/index.js";
import { roundName } from "../../tournament/wording.js";
import { h } from "../../ui/dom.js";
import { rebuilder } from "../../ui/rebuilder.js";
import { matchCard } from "./matches.js";

/** @import { Slot } from "../../tournament/types.js" */
/** @import { Page } from "./types.js" */

/** The least width of a round, in em. */
const COLUMN_EM = 10;
/** In a wider one a match's notes stand beside its names, so that eight matches fit a projector. */
const WIDE_COLUMN_EM = 17;

/**
 * As many rounds as there is the width for, from the one that is being raced on. Buttons bring the
 * others into sight, so a large bracket is as readable on a phone as a small one.
 * @param {(match: number) => void} watch
 * @returns {import("./types.js").Part}
 */
export function bracket(watch) {
  const rounds = h("div", { class: "bracket-rounds" });
  const rebuild = rebuilder(rounds);
  const earlier = turnButton("‹", t("tournament.earlierRounds"), -1);
  const later = turnButton("›", t("tournament.laterRounds"), 1);
  const buttons = h("div", { class: "actions" }, earlier, later);
  const header = h("header", {}, h("h2", {}, t("tournament.bracket")), buttons);
  const element = h("section", { class: "bracket" }, header, rounds);
  /** @type {Page | null} */
  let latest = null;
  /** The round to show first, from 0, and the tournament's round when that was chosen. */
  let [wanted, chosenFor] = [0, -1];
  let drawn = { view: /** @type {object | null} */ (null), first: 0, columns: 0 };

  /**
   * @param {string} face
   * @param {string} name
   * @param {number} step
   */
  function turnButton(face, name, step) {
    const element = h(
      "button",
      { type: "button", class: "button", "aria-label": name, title: name },
      face,
    );
    element.addEventListener("click", () => {
      wanted = drawn.first + step;
      if (latest) draw(latest);
    });
    return element;
  }

  /** @param {Page} page */
  function draw(page) {
    latest = page;
    const { view, news } = page;
    const { bracket, bracket_from } = view;
    element.hidden = !bracket;
    if (!bracket || !bracket_from) return;
    const emPx = Number.parseFloat(getComputedStyle(element).fontSize);
    const count = bracket.rounds.length;
    if (chosenFor !== view.round) [wanted, chosenFor] = [view.round - bracket_from, view.round];
    element.classList.toggle("late", view.round - bracket_from >= count - 2 && !view.ended_at);
    const widthEm = element.clientWidth / emPx;
    const isWide = widthEm >= 2 * WIDE_COLUMN_EM && Math.max(0, wanted) < count - 3;
    const columns = Math.min(
      count,
      Math.max(1, Math.floor(widthEm / (isWide ? WIDE_COLUMN_EM : COLUMN_EM))),
    );
    rounds.classList.toggle("wide", isWide);
    const first = Math.max(0, Math.min(wanted, count - columns));
    if (drawn.view === view && drawn.first === first && drawn.columns === columns) return;
    drawn = { view, first, columns };
    buttons.hidden = columns === count;
    [earlier.disabled, later.disabled] = [first === 0, first + columns === count];

    const matches = new Map(view.matches.map((match) => [match.number, match]));
    const ownId = news.you?.player.id;
    /**
     * @param {Slot} slot
     * @param {boolean} isFirstRound
     */
    const card = ({ sides, match }, isFirstRound) =>
      matchCard(sides, matches.get(match ?? 0), { ownId, watch, hasByes: isFirstRound });
    /** @param {number} depth */
    function column(depth) {
      const slots =
        bracket?.rounds[depth].map((slot) => h("li", {}, card(slot, depth === 0))) ?? [];
      const title = h("h3", {}, roundName(view, (bracket_from ?? 1) + depth));
      const third = depth === count - 1 && bracket?.third_place;
      if (third) {
        slots[0].append(
          h(
            "div",
            { class: "third-place" },
            h("h4", {}, t("tournament.thirdPlace")),
            card(third, false),
          ),
        );
      }
      return h("div", { class: "bracket-round" }, title, h("ol", {}, ...slots));
    }
    const depths = Array.from({ length: columns }, (_, index) => first + index);
    rebuild([bracket, view.matches, ownId, depths], () => depths.map(column));
  }

  return { element, draw };
}
