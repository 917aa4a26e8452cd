/** What a tournament's overlay shows between races. */
import { formatNumber, t } from "../../i18n/index.js";
import { hasEnded } from "../../tournament/phase.js";
import { roundName } from "../../tournament/wording.js";
import { h } from "../../ui/dom.js";
import { formatPlace } from "../../ui/format.js";
import { nameElement } from "../../ui/player-name.js";
import { scoreText } from "../tournament/standings.js";

/** @import { Side, Slot, View } from "../../tournament/types.js" */

const MOST_ROWS = 8;

/**
 * In a bracket, the latest round's scores, and in its break the next round's pairings too.
 * Otherwise the leaders.
 * @param {View} view
 */
export function tournamentLists(view) {
  const { bracket, bracket_from, round, in_round } = view;
  if (!view.started_at) return [];
  if (!bracket || !bracket_from || hasEnded(view)) return [leaders(view)];
  return (in_round ? [round] : [round, round + 1]).flatMap((shown) => {
    const slots = bracket.rounds[shown - bracket_from];
    if (!slots) return [];
    const plate = h("section", {}, ...pairings(roundName(view, shown), slots, view));
    if (slots.length === 1 && bracket.third_place?.sides.every(Boolean)) {
      plate.append(...pairings(t("tournament.thirdPlace"), [bracket.third_place], view));
    }
    return [plate];
  });
}

/** @param {View} view */
function leaders(view) {
  const rows = view.standings.slice(0, MOST_ROWS).map((row) => {
    const struck = row.status === "disqualified";
    return h(
      "li",
      {},
      h("span", { class: "stream-place" }, struck ? "–" : formatPlace(row.place)),
      racerName({ player: row.player, struck }),
      h("b", {}, struck ? t("tournament.status.disqualified") : scoreText(row, view)),
    );
  });
  const list = h("ol", { class: "stream-leaders" }, ...rows);
  return h("section", {}, h("h2", {}, t("tournament.standings")), list);
}

/**
 * @param {string} title
 * @param {Slot[]} slots
 * @param {View} view
 */
function pairings(title, slots, view) {
  const rows = slots.slice(0, MOST_ROWS).map(({ sides, match }) => {
    const [one, other] = sides[0] ? sides : [sides[1], null];
    const by = view.matches.find(({ number }) => number === match)?.decided_by;
    const score = one && other && match ? [one, other].map(({ wins }) => formatNumber(wins)) : null;
    const verdict = by && by !== "races" && t(`tournament.decidedBy.${by}`);
    const between = h("b", {}, verdict || (score?.join("–") ?? "–"));
    return h("li", {}, sideOf(one), between, sideOf(other));
  });
  const count = slots.length - rows.length;
  return [
    h("h2", {}, title),
    h("ol", { class: "stream-pairings" }, ...rows),
    count ? h("p", {}, t("tournament.andMore", { count })) : "",
  ];
}

/** @param {Side | null} side */
function sideOf(side) {
  if (!side) return h("span", {}, t("tournament.bye"));
  const tick = h("span", { role: "img", "aria-label": t("tournament.winner") }, " ✓");
  return h("span", {}, racerName(side), side.won ? tick : "");
}

/** @param {Pick<Side, "player" | "struck">} racer */
function racerName({ player, struck }) {
  const name = nameElement(player);
  name.classList.toggle("struck", struck);
  return name;
}
